import { holdsCodes } from '@/lib/core/data/table';
import type { Source } from '@/lib/core/figures/sources';
import { typesRows } from '@/lib/core/figures/typed-numbers';
import { nameTables } from '@/lib/core/reply/name-tables';

const MOST_LISTED = 8;
/** In a short result, any cell may be an answer that the model went on from. */
const SHORT_ROWS = 20;

const IN_SQL =
  /'((?:[^']|'')*)'|(?:[<>=]|\bin\s*\()\s*(-?[\d.]+(?:\s*,\s*-?[\d.]+)*)|\b(\d+\.\d+|\d{4,})\b/gi;

function literalsIn(value: unknown, key = ''): string[] {
  if (key === 'sql' && typeof value === 'string')
    return [...value.matchAll(IN_SQL)].flatMap(([, text, list, number]) =>
      text === undefined ? (list ?? number ?? '').split(/\s*,\s*/) : text.replaceAll("''", "'"),
    );
  if (typeof value === 'object' && value)
    return Object.entries(value).flatMap(([own, child]) => literalsIn(child, own));
  if (/^(page|limit|offset|per_?page|page_?size|tool|title|unit|type)$/i.test(key)) return [];
  return key === 'expression' ? (String(value).match(/\d[\d.]*/g) ?? []) : [String(value)];
}

function copyable({ call, values }: Source): string[] {
  const numbers = values.filter(({ isCode, text }) => isCode || text.length > 3);
  const cells = (call ? nameTables(call) : []).flatMap(({ table, fullCount }) =>
    table.columns
      .filter(
        (column) =>
          holdsCodes(column) ||
          /^(number|key)$/i.test(column.name) ||
          (fullCount <= SHORT_ROWS && column.type === 'text'),
      )
      .flatMap((column) => column.cells),
  );
  return [...numbers.flatMap(({ text, value }) => [text, String(value)]), ...cells.map(String)];
}

/** What the model copied into a step from earlier results, or made up. None of it will refresh. */
export function typedValues(step: Source, all: Source[], asked: string): string[] | undefined {
  const { call } = step;
  if (!call) return undefined;
  const literals = [...new Set(literalsIn(call.input))].filter(Boolean);
  const { points, sql = '' } = Object(call.input);
  if (typesRows(call) || points || /\bvalues\s*\(/i.test(sql))
    return literals.slice(0, MOST_LISTED);
  const earlier = new Set(
    all
      .slice(0, all.indexOf(step))
      .filter(({ call, held }) => call || held)
      .flatMap(copyable),
  );
  const words = new Set(asked.toLowerCase().match(/[\d.]*\d/g));
  const wasAsked = (text: string) =>
    /^[\d.]+$/.test(text) ? words.has(text) : asked.toLowerCase().includes(text.toLowerCase());
  const typed = literals.filter(
    (text) => earlier.has(text) && !wasAsked(text) && !/^(0|\d{4}-\d\d.*)$/.test(text),
  );
  return typed.length > 0 ? typed.slice(0, MOST_LISTED) : undefined;
}
