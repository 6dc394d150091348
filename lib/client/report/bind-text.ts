import { showColumn } from '@/lib/client/table/show-column';
import type { Table } from '@/lib/core/data/table';
import { type CheckedFigure, checkMarkdown } from '@/lib/core/figures/check-text';
import type { Found } from '@/lib/core/figures/find-figure';
import type { Source } from '@/lib/core/figures/sources';
import { ASK_TARGET } from '@/lib/core/protocol/ask-target';
import { chartTable } from '@/lib/core/reply/chart-table';
import { nameTables } from '@/lib/core/reply/name-tables';
import { toDay } from '@/lib/core/report/inputs';
import {
  type Reference,
  ROW_COUNT,
  referencesIn,
  writeReference,
} from '@/lib/core/report/references';
import type { Report } from '@/lib/core/report/report';
import type { Run } from './read-run';
import { resolveReference } from './resolve-reference';

/** The name that a report has for one of a source's tables, or for its result. */
export type NameOf = (source: Source, table: number) => string | undefined;

/** The cells by which a row is found again: those that its sentence names, and more until it is the only one. */
function keyOf({ columns, rowCount }: Table, row: number, sentence: string) {
  const labels = columns.filter((column) => !showColumn(column).isAmount);
  const textOf = (cells: Table['columns'][number]['cells'], at = row) => String(cells[at] ?? '');
  const key = labels.filter(
    ({ cells }) =>
      textOf(cells).length > 1 && sentence.toLowerCase().includes(textOf(cells).toLowerCase()),
  );
  const twins = () =>
    Array.from({ length: rowCount }, (_, at) => at).filter((at) =>
      key.every(({ cells }) => textOf(cells, at) === textOf(cells)),
    ).length;
  for (const column of labels) if (twins() > 1 && !key.includes(column)) key.push(column);
  if (twins() > 1) return undefined;
  return key.map(({ name, cells }): [string, string] => [name, textOf(cells)]);
}

/** The format that writes another value as this figure was written. */
function formatOf({ text, digits, unit, scale, isPercent }: CheckedFigure, { factor }: Found) {
  const [, before = '', number = '', after = ''] =
    /^(\D*)([\d,.\s]*\d)(.*)$/.exec(text.normalize('NFKC').replace(/[*_`]/g, '')) ?? [];
  const isCompound = /\d/.test(after);
  const places = isCompound ? 2 : (digits.split('.')[1]?.length ?? 0);
  const grouped = number.includes(',') || Number(digits) < 1000;
  const pattern = `${factor < 0 ? 'abs ' : ''}${before.replace(/[-−–]/g, '')}${grouped ? '#,##' : ''}0${places ? `.${'0'.repeat(places)}` : ''}`;
  const size = Math.abs(factor);
  const scaling = isPercent && size === 100 ? '%' : scale > 1 && size === 1 ? unit : '';
  const written = isCompound ? unit : after;
  return pattern + (scaling === written.trim() ? written : `${scaling}"${written}"`);
}

/** A short number may equal a cell by chance, and would then follow a cell that it never meant. */
function isSure({ digits, value }: CheckedFigure, found: Found, sources: Source[]): boolean {
  const { isTied, namesRow, given, source } = found;
  if (isTied || given.isCode) return false;
  if (namesRow || digits.replace(/^[0.]+|\./g, '').length >= 3) return true;
  const wasAsked = sources.some(
    ({ call, held, values }) => !call && !held && values.some((one) => one.value === value),
  );
  const hasOtherRows = source.values.some(
    ({ table, row }) => table === given.table && Boolean(row),
  );
  return !wasAsked && (given.kind !== 'cell' || !hasOtherRows);
}

/** Two figures that stand side by side in a sentence, and in one row, don't do so by chance. */
const sharesRow = ({ given, source, isTied }: Found, before?: Found) =>
  !isTied &&
  !given.isCode &&
  source === before?.source &&
  [given, before.given].every(({ kind }) => kind === 'cell') &&
  given.table === before.given.table &&
  given.row === before.given.row;

function referenceTo({ given, source }: Found, nameOf: NameOf, sentence: string) {
  const { kind, table: index = 0, row = 0, name: column = '' } = given;
  const table = nameOf(source, index);
  const { call, held } = source;
  if (!table || kind === 'words') return undefined;
  if (kind !== 'cell') return { table, key: [], column: kind === 'field' ? column : ROW_COUNT };
  // Only among all of a table's rows is a key known to be one row's.
  const rows = call && (chartTable(call) ?? (held?.whole && nameTables(call)[index]?.table));
  const key = rows && keyOf(rows, row, sentence);
  return key ? ({ table, key, column } satisfies Reference) : undefined;
}

const PROMPT = new RegExp(String.raw`^.*\]\(${ASK_TARGET}\).*$`, 'gm');

/** An answer's text with its found figures as references, and the sources that those need. */
export function bindText(answer: string, sources: Source[], nameOf: NameOf) {
  const markdown = answer.replace(PROMPT, '').replaceAll('{{', '{ {').trim();
  const used = new Set<Source>();
  const [unfound, fixed]: [string[], string[]] = [[], []];
  let [text, at] = ['', 0];
  let last: Found | undefined;
  for (const figure of checkMarkdown(markdown, sources)) {
    const { start, end, found } = figure;
    const line = markdown.slice(markdown.lastIndexOf('\n', start) + 1).split('\n', 1)[0] ?? '';
    const before = /[\n。]|\.\s/.test(markdown.slice(at, start)) ? undefined : last;
    const reference =
      found &&
      (isSure(figure, found, sources) || sharesRow(found, before)) &&
      referenceTo(found, nameOf, line);
    if (!reference) (found ? fixed : unfound).push(figure.text);
    if (!found || !reference) continue;
    const format = formatOf(figure, found);
    const marks = markdown.slice(start, end).replace(/[^*_`]/g, '');
    text += markdown.slice(at, start) + writeReference({ ...reference, format }) + marks;
    [at, last] = [end, found];
    used.add(found.source);
  }
  return { text: text + markdown.slice(at), used, unfound, fixed };
}

/** Records that `text` was written about this run. */
export function writtenAbout(run: Run, text: string, unfound?: string[]): Report['written'] {
  const values = referencesIn(text).flatMap(({ whole, reference }) => {
    const found = reference && resolveReference(run, reference);
    return found && !found.fault && Number.isFinite(found.value)
      ? [[whole, [found.value, found.rank, found.subject]]]
      : [];
  });
  return {
    on: toDay(run.time),
    run: run.id,
    values: Object.fromEntries(values),
    unfound: unfound?.[0] ? [...new Set(unfound)] : undefined,
  };
}
