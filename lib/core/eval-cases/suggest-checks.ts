import { readNumbers } from '@/lib/core/figures/read-numbers';
import { type CallPart, callsOf, type Reply, textOf } from '@/lib/core/reply/reply';
import { propertySchema } from '@/lib/core/schema/read-schema';
import type { ExpectedCall } from './eval-case';
import { rowsOf } from './rows-of';
import { LOOKS_AROUND, wasAccepted } from './was-accepted';
import { testableCalls } from './write-case';

/** One thing that a saved case can ask of a call: an argument, or with no `key`, its query's rows. */
export interface Check {
  key?: string;
  actual: unknown;
  expected: unknown;
  suggested: boolean;
}

export interface Asked {
  prompt: string;
  at: Date;
}

const MAX_ROWS = 30;
/** A model words these anew each time. */
const WORDING = /^(title|description|summary|subject|reason|note|query)$/i;

/** A tool that was only ever called wrongly was still the one to call, so it is expected too. */
export function expectedCalls(reply: Reply): CallPart[] {
  const accepted = testableCalls(reply);
  const invalid = callsOf(reply).filter(
    (call, _, all) =>
      call.spec &&
      !all.some((other) => other.name === call.name && wasAccepted(other)) &&
      call === all.find(({ name }) => name === call.name),
  );
  return [...accepted, ...invalid.map((call) => ({ ...call, input: undefined }))];
}

export function suggestChecks(call: CallPart, asked: Asked): Check[] {
  const schema = call.spec?.schema ?? {};
  const checks = Object.entries(call.input ?? {}).map(([key, actual]): Check => {
    const expected = typeof actual === 'string' ? onAnyDay(actual, asked) : actual;
    const varies =
      expected === undefined ||
      WORDING.test(key) ||
      propertySchema(schema, key).contentMediaType === 'application/sql';
    const matters =
      typeof actual === 'object' ? holdsFigures(actual) : (schema.required?.includes(key) ?? true);
    return { key, actual, expected: expected ?? actual, suggested: matters && !varies };
  });
  const rows = queriedRows(call);
  return rows ? [...checks, { actual: rows, expected: rows, suggested: true }] : checks;
}

const MAX_FIGURES = 3;

/** The answer's figures that are values of its last query. An eval stops at an approval, before any answer. */
export function suggestFigures(reply: Reply): number[] {
  const calls = callsOf(reply);
  if (calls.some(({ times }) => times.asked !== undefined)) return [];
  const cells = calls
    .flatMap((call) => queriedRows(call) ?? [])
    .flat()
    .map(Number);
  const figures = readNumbers(textOf(reply)).filter(
    ({ isFigure, value }) => isFigure && cells.includes(value),
  );
  return [...new Set(figures.map(({ value }) => value))].slice(0, MAX_FIGURES);
}

export function toExpectedCall({ name }: CallPart, ticked: Check[]): ExpectedCall {
  const args = ticked.flatMap(({ key, expected }) => (key === undefined ? [] : [[key, expected]]));
  return {
    tool: name,
    args: Object.fromEntries(args),
    result: ticked.find(({ key }) => key === undefined)?.expected as ExpectedCall['result'],
    optional: ticked.length === 0 && LOOKS_AROUND.includes(name) ? true : undefined,
  };
}

const holdsFigures = (value: unknown) =>
  Array.isArray(value) &&
  value.some((item) => [item, ...Object.values(Object(item))].some(Number.isFinite));

/** Many queries give the same rows, so it is the rows that are checked. */
function queriedRows(call: CallPart): unknown[][] | undefined {
  const given = Object(call.input).sql && rowsOf(call);
  const isPlain = (row: unknown) =>
    Array.isArray(row) && row.every((cell) => Object(cell) !== cell);
  return Array.isArray(given) && given.length <= MAX_ROWS && given.every(isPlain)
    ? given
    : undefined;
}

const NAMES_DATE =
  /\b(19|20)\d\d\b|\d[/月]\d|[一二三四五六七八九十]月|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d|\d(st|nd|rd|th)? (of )?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/i;
const COUNTS_DAYS =
  /today|tonight|tomorrow|yesterday|\bdays?\b|[今明后昨前][天日早晚]|[\d两三五七十]\s?天/i;

/** What a date has to match whenever the case is run. For "next Friday", only its time can be told. */
function onAnyDay(text: string, { prompt, at }: Asked): unknown {
  const [, date, time] = text.match(/^(\d{4}-\d\d-\d\d)(?:$|[T ](\d\d:\d\d))/) ?? [];
  if (!date || NAMES_DATE.test(prompt)) return text;
  const atTime = time ? { $contains: time } : undefined;
  if (!COUNTS_DAYS.test(prompt)) return atTime;
  const $day = (Date.parse(date) - Date.parse(at.toLocaleDateString('sv'))) / 86_400_000;
  return { $day, ...atTime };
}
