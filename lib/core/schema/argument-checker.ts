import { type OutputUnit, Validator } from '@cfworker/json-schema';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';

const MAX_ISSUES = 10;
const LONG_INTEGER = { type: 'string', pattern: '^-?\\d{16,20}$' };

/** Returns a function that says what is wrong with some arguments, or nothing if they are valid. */
export function argumentChecker(schema: FieldSchema): (input: unknown) => string | undefined {
  const validator = new Validator(JSON.parse(JSON.stringify(schema), adapt), '2020-12', false);
  return (input) => {
    const unsafe = findUnsafe(input);
    if (unsafe) return unsafe;
    const { valid, errors } = validator.validate(input);
    return valid ? undefined : describe(errors, schema);
  };
}

function adapt(key: string, value: unknown) {
  if (key === 'pattern' && typeof value === 'string') return unicodePattern(value);
  const { type, ...rules } = Object(value);
  const isLong = [type].flat().includes('integer') && rules.format !== 'int32' && !rules.maximum;
  // JavaScript can't hold every 64-bit integer, so long ones travel as strings.
  return isLong ? { ...rules, if: LONG_INTEGER, else: { type } } : value;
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
function findUnsafe(value: unknown, path = 'arguments'): string | undefined {
  if (typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    return `${path}: too large to be exact as a number. Write it as a string.`;
  }
  if (typeof value === 'string' && !value.isWellFormed()) return `${path}: not valid Unicode.`;
  if (typeof value !== 'object' || value === null) return undefined;
  for (const [key, child] of Object.entries(value)) {
    const unsafe = findUnsafe(key, path) ?? findUnsafe(child, `${path}/${key}`);
    if (unsafe) return unsafe;
  }
}

/** The validator also reports each parent of a fault, and calls a wrong value an unknown field. */
function describe(errors: OutputUnit[], { properties = {} }: FieldSchema): string {
  const parents = ['properties', 'items', 'additionalProperties', 'allOf', 'if'];
  const faults = errors.filter(({ keyword }) => !parents.includes(keyword));
  const isExplained = (place: string) =>
    faults.some(
      (one) => one.keyword !== 'false' && `${one.instanceLocation}/`.startsWith(`${place}/`),
    );
  return faults
    .filter(
      ({ keyword, instanceLocation }) => keyword !== 'false' || !isExplained(instanceLocation),
    )
    .slice(0, MAX_ISSUES)
    .map(({ keyword, instanceLocation, error }) => {
      const place = decodeURI(instanceLocation).replace('#', 'arguments');
      if (keyword === 'false') {
        return `${place}: no such field. The arguments are: ${Object.keys(properties).join(', ')}.`;
      }
      return `${place}: ${error}`;
    })
    .join('\n');
}
