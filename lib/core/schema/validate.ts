import { format, type OutputUnit, Validator } from '@cfworker/json-schema';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

/** One thing that is wrong with a tool's arguments. The form and the server find the same ones. */
export interface Fault {
  /** The field's keys, joined with slashes. Empty for the arguments as a whole. */
  path: string;
  /** The JSON Schema keyword that it breaks, and that keyword's value. */
  keyword: string;
  rule: string;
  /** In English, for the model. */
  message: string;
}

const MAX_DESCRIBED = 10;

/** These only say that something inside them is wrong. */
const WRAPPERS = [
  'properties',
  'items',
  'prefixItems',
  'additionalProperties',
  'allOf',
  'anyOf',
  'oneOf',
  '$ref',
  'if',
];

const TIME = /^([01]\d|2[0-3]):[0-5]\d(:([0-5]\d|60)(\.\d+)?)? ?(z|[+-]\d\d(:?\d\d)?)?$/i;

// Services say `date-time` and take far more than RFC 3339, often with no zone, seconds or time.
format.time = (text) => TIME.test(text);
format['date-time'] = (text) => {
  const [, date = '', time = '00:00'] = text.match(/^(.{10})(?:[t ](.+))?$/i) ?? [];
  return Boolean(format.date?.(date)) && TIME.test(time);
};

for (const [name, limit] of [
  ['signed 64-bit integer', 2n ** 63n],
  ['64-bit integer', 2n ** 64n],
] as const) {
  format[name] = (text) =>
    !/^-?\d+$/.test(text) || (BigInt(text) >= -(2n ** 63n) && BigInt(text) < limit);
}

const validators = new WeakMap<FieldSchema, { rules: unknown; validator: Validator }>();

export function findFaults(schema: FieldSchema, input: unknown): Fault[] {
  const unsafe = findUnsafe(input, []);
  if (unsafe) return [unsafe];

  const { rules, validator } = validators.get(schema) ?? compile(schema);
  const { errors } = validator.validate(input);
  const causes = errors.filter(({ keyword }) => !WRAPPERS.includes(keyword));
  // The validator calls a field with a wrong value an unknown one as well.
  const isExplained = (place: string) =>
    causes.some(
      (one) => one.keyword !== 'false' && `${one.instanceLocation}/`.startsWith(`${place}/`),
    );
  const faults = causes.filter(
    (one) => one.keyword !== 'false' || !isExplained(one.instanceLocation),
  );
  return (faults.length > 0 ? faults : errors).map((error) => toFault(error, schema, rules));
}

/** What is wrong with some arguments, for the model to correct, or nothing if they are valid. */
export function describeFaults(schema: FieldSchema, input: unknown): string | undefined {
  const messages = new Set(findFaults(schema, input).map(({ message }) => message));
  return [...messages].slice(0, MAX_DESCRIBED).join('\n') || undefined;
}

function compile(schema: FieldSchema) {
  const rules = JSON.parse(JSON.stringify(schema), adapt);
  const compiled = { rules, validator: new Validator(rules, '2020-12', false) };
  validators.set(schema, compiled);
  return compiled;
}

function toFault(unit: OutputUnit, { properties = {} }: FieldSchema, rules: unknown): Fault {
  const { keywordLocation, instanceLocation, error } = unit;
  const keyword = unit.keyword === 'dependentRequired' ? 'required' : unit.keyword;
  const keys = keysOf(instanceLocation);
  const cause =
    keyword === 'false'
      ? `no such field. The arguments are: ${Object.keys(properties).join(', ')}.`
      : error;
  const missing = keyword === 'required' ? (error.match(/have[\w ]* "(.*)"/s)?.slice(1) ?? []) : [];
  const rule = keysOf(keywordLocation).reduce((node, key) => Object(node)[key], rules);
  return {
    path: [...keys, ...missing].join('/'),
    keyword,
    rule: String(rule),
    message: at(keys, cause),
  };
}

const at = (keys: string[], cause: string) => `${['arguments', ...keys].join('/')}: ${cause}`;

const keysOf = (pointer: string) =>
  pointer
    .split('/')
    .slice(1)
    .map((key) => decodeURIComponent(key).replaceAll('~1', '/').replaceAll('~0', '~'));

function adapt(key: string, value: unknown) {
  if (key === 'pattern' && typeof value === 'string') return unicodePattern(value);
  if (!takesLongIntegers(Object(value))) return value;
  const { type, ...rules } = Object(value);
  const sign = (rules.minimum ?? rules.exclusiveMinimum) > -Number.MAX_SAFE_INTEGER ? '' : '-?';
  return {
    ...rules,
    if: { type: 'string', pattern: `^${sign}[1-9]\\d{15,19}$` },
    else: { type },
    ...(![type].flat().includes('string') && {
      format: rules.format === 'int64' ? 'signed 64-bit integer' : '64-bit integer',
    }),
  };
}

/** JavaScript can't hold every 64-bit integer, so long ones travel as strings. */
export function takesLongIntegers({ type, format, maximum, exclusiveMaximum }: FieldSchema) {
  const isBounded = Number(maximum ?? exclusiveMaximum) <= Number.MAX_SAFE_INTEGER;
  return [type].flat().includes('integer') && format !== 'int32' && !isBounded;
}

/** Unicode mode refuses needless escapes such as `\_`. Another dialect is the service's to check. */
function unicodePattern(pattern: string): string | undefined {
  const escaped = pattern.replace(/\\(.)/g, (whole, character: string) =>
    /[a-z\d]/i.test(character) ? whole : `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  return [pattern, escaped].find((candidate) => {
    try {
      return new RegExp(candidate, 'u');
    } catch {
      return false;
    }
  });
}

/** Values that would reach the service as something other than what was written. */
function findUnsafe(value: unknown, keys: string[]): Fault | undefined {
  const fault = (cause: string) => ({
    path: keys.join('/'),
    keyword: 'exact',
    rule: '',
    message: at(keys, cause),
  });
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    return fault('too large to be exact as a number. Write it as a string.');
  }
  if (typeof value === 'string' && !value.isWellFormed()) return fault('not valid Unicode.');
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, child] of Object.entries(value)) {
    const unsafe = findUnsafe(key, keys) ?? findUnsafe(child, [...keys, key]);
    if (unsafe) return unsafe;
  }
}
