import * as z from 'zod/mini';
import { isObject } from '@/lib/core/json/parse-json';
import { referencesIn } from './references';

const MAX_STEPS = 50;

const text = z.string('must be text');
const name = text.check(
  z.regex(/^[\p{L}_][\p{L}\d_]{0,60}$/u, 'must be a name of letters, digits and _'),
);
const offset = z.int('must be a whole number').check(z.gte(-40_000), z.lte(40_000));
const strict = <Shape extends z.core.$ZodLooseShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `has no key ${issue.keys.join(' or ')}`
        : `must be a map of ${Object.keys(shape).join(', ')}`,
  });

export const inputValue = z.union([z.string(), z.number(), z.boolean()]);

const input = strict({
  type: z.enum(
    ['string', 'number', 'integer', 'boolean', 'file'],
    'must be string, number, integer, boolean or file',
  ),
  label: z.optional(text),
  format: z.optional(z.enum(['date', 'month'], 'must be date or month')),
  default: z.optional(
    z.union(
      [
        inputValue,
        z.strictObject({ $day: offset }),
        z.strictObject({ $month: offset, day: z.optional(z.literal('last')) }),
      ],
      'must be a value, { $day: -7 } or { $month: -1 }',
    ),
  ),
  /** Follows the value wherever it is used, such as a date's time of day. */
  suffix: z.optional(text),
  /** Which of a file's tables. */
  sheet: z.optional(text),
});

const step = strict({
  /** Names its table. */
  as: z.optional(name),
  /** The path of that table in the result, where there may be several. */
  from: z.optional(text),
  /** The columns that later steps need of it, with their types, for a run in which it has no rows. */
  columns: z.optional(
    z.record(text, text.check(z.regex(/^[A-Z_ ]+(\(\d+,\d+\))?$/, 'must be a type of SQL'))),
  ),
  /** Names its further tables, each by its path in the result. */
  also: z.optional(z.record(name, text)),
  tool: text,
  args: z._default(z.record(z.string(), z.unknown(), 'must be a map'), {}),
  show: z.optional(z.boolean('must be true or false')),
  title: z.optional(text),
  /** What the model copied into its arguments, and which so stays as it was on that day. */
  typed: z.optional(strict({ on: z.iso.date('must be a date'), values: z.array(text) })),
});

const fields = strict({
  title: text.check(z.minLength(1, 'is empty'), z.maxLength(200, 'is over 200 characters')),
  inputs: z._default(z.record(name, input, 'must be a map of names of letters, digits and _'), {}),
  steps: z
    .array(step, 'must be a list of steps')
    .check(z.minLength(1, 'is empty'), z.maxLength(MAX_STEPS, `has over ${MAX_STEPS}`)),
  text: z._default(text.check(z.maxLength(50_000, 'is over 50,000 characters')), ''),
  /** What the text was written about. */
  written: z.optional(
    strict({
      on: z.iso.date('must be a date'),
      /** The run, in the browser that made it. */
      run: z.optional(text),
      /** Each reference's value then, its row's rank in its column, and what that row stood for. */
      values: z.record(text, z.tuple([z.number(), z.int(), text])),
      /** The figures that were in no result. */
      unfound: z.optional(z.array(text)),
    }),
  ),
});

export type Report = z.infer<typeof fields>;
export type Input = z.infer<typeof input>;
export type Step = z.infer<typeof step>;
/** By input. A file's is its key. */
export type Values = Record<string, z.infer<typeof inputValue>>;

export const namesOf = ({ as, also = {} }: Step) => [...(as ? [as] : []), ...Object.keys(also)];

/** Nine letters and digits, as every provider takes them in a chat about the report. */
export const stepId = (index: number) => `step${String(index).padStart(5, '0')}`;

function inputsIn(value: unknown): unknown[] {
  if (isObject(value) && '$input' in value) return [value.$input];
  return typeof value === 'object' && value ? Object.values(value).flatMap(inputsIn) : [];
}

export const report = fields.check(
  z.superRefine(({ inputs, steps, text }, context) => {
    const fault = (path: PropertyKey[], message: string) =>
      context.addIssue({ code: 'custom', path, message });
    const isFile = (one: string) => inputs[one]?.type === 'file';
    const tables = Object.keys(inputs).filter(isFile);
    for (const [at, one] of steps.entries()) {
      for (const own of namesOf(one)) {
        if (tables.some((taken) => taken.toLowerCase() === own.toLowerCase()))
          fault(['steps', at, 'as'], `gives the name ${own} a second time`);
        tables.push(own);
      }
      for (const used of inputsIn(one.args).map(String)) {
        if (!Object.hasOwn(inputs, used) || isFile(used))
          fault(['steps', at, 'args'], `uses ${used}, which is no input with a value`);
      }
    }
    for (const { whole, reference } of referencesIn(text)) {
      if (!reference) fault(['text'], `has ${whole}, which is not written as {{table.column}}`);
      else if (!tables.includes(reference.table))
        fault(['text'], `has ${whole}, but no step or file is named ${reference.table}`);
    }
  }),
);

/** A report with the values of one run. */
export const reportRun = z.object({ report, values: z.record(z.string(), inputValue) });
export type ReportRun = z.infer<typeof reportRun>;
