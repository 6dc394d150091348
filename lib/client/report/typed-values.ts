import { holdsCodes } from '@/lib/core/data/table';
import { findFigure } from '@/lib/core/figures/find-figure';
import { readNumbers } from '@/lib/core/figures/read-numbers';
import type { Source } from '@/lib/core/figures/sources';
import { typesRows } from '@/lib/core/figures/typed-numbers';
import { nameTables } from '@/lib/core/reply/name-tables';

const MOST_LISTED = 8;
/** In a short result, any cell may be an answer that the model went on from. */
const SHORT_ROWS = 20;

/** These order, cut or round, and so are no data. */
const STEERS =
  /\b(?:limit|offset|interval)\s+'?\d+|\bby(?:[\s,]+(?:\d+|desc|asc)\b)+|,\s*\d\s*\)(?<!\bin\s*\([^)]*\))|"[^"]*"/gi;
const IN_SQL = /'((?:[^']|'')*)'|(\bin\s*\([^)]*?|=\s*)?(?<![\p{L}\d_.$])(\d+(?:\.\d+)?)/giu;
const CONSTANTS = /^(0|1|10+|7|12|24|60|365|3600|86400)(\.0+)?$/;

function literalsIn(value: unknown, key = ''): string[] {
  if (typeof value === 'object' && value)
    return Object.entries(value).flatMap(([own, child]) => literalsIn(child, own));
  if (/^(page|limit|offset|per_?page|page_?size|tool|title|unit|type)$/i.test(key)) return [];
  if (key !== 'sql' && key !== 'expression') return [String(value)];
  return [...String(value).replace(STEERS, ' ').matchAll(IN_SQL)].flatMap(
    ([, text, picks, number = '']) =>
      text?.replaceAll("''", "'") ?? (picks || !CONSTANTS.test(number) ? number : []),
  );
}

function namesIn({ call }: Source): string[] {
  return (call ? nameTables(call) : []).flatMap(({ table, fullCount }) =>
    table.columns
      .filter(
        ({ type, ...column }) =>
          holdsCodes(column) ||
          /^(number|key)$/i.test(column.name) ||
          (fullCount <= SHORT_ROWS && type === 'text'),
      )
      .flatMap(({ cells }) => cells.map(String)),
  );
}

/** What the model copied into a step from earlier results, or made up. None of it will refresh. */
export function typedValues(step: Source, all: Source[], asked: string): string[] | undefined {
  const { call } = step;
  if (!call) return undefined;
  const literals = [...new Set(literalsIn(call.input))].filter(Boolean);
  const { points, sql = '' } = Object(call.input);
  if (typesRows(call) || points || /\bvalues\s*\(/i.test(sql))
    return literals.slice(0, MOST_LISTED);
  const earlier = all.slice(0, all.indexOf(step)).filter(({ call, held }) => call || held);
  const names = new Set(earlier.flatMap(namesIn));
  function wasCopied(text: string) {
    const [number] = /^-?[\d.]+$/.test(text) ? readNumbers(text) : [];
    return (
      names.has(text) ||
      (number &&
        (call?.name === 'calculate' || findFigure({ ...number, mayBeNegative: true }, earlier)))
    );
  }
  const words = new Set(asked.toLowerCase().match(/[\d.]*\d/g));
  const wasAsked = (text: string) =>
    /^[\d.]+$/.test(text) ? words.has(text) : asked.toLowerCase().includes(text.toLowerCase());
  const typed = literals.filter(
    (text) => wasCopied(text) && !wasAsked(text) && !/^(0|\d{4}-\d\d.*)$/.test(text),
  );
  return typed.length > 0 ? typed.slice(0, MOST_LISTED) : undefined;
}
