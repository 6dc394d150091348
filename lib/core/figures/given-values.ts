import { withoutNote } from '@/lib/core/context/notes';
import { findTables, replaceTables } from '@/lib/core/data/reading/find-tables';
import { type Cell, holdsCodes, type Table } from '@/lib/core/data/table';
import { parseJson } from '@/lib/core/json/parse-json';
import type { HeldData } from '@/lib/core/protocol/held-data';
import { chartTable, TOLD_POINTS } from '@/lib/core/reply/chart-table';
import type { CallPart } from '@/lib/core/reply/reply';
import { readNumbers } from './read-numbers';

/** A number that the model was given, and where it stood. */
export interface GivenValue {
  value: number;
  /** As it was written there. */
  text: string;
  kind: 'cell' | 'field' | 'row-count' | 'words';
  /** Which of its result's tables, and in it which row. */
  table?: number;
  row?: number;
  /** A cell's column, or a field's path. */
  name?: string;
  /** The texts in a cell's row, or the words around a number. */
  beside?: string[];
  /** It is an id, which nobody rounds. */
  isCode?: boolean;
  isPercent?: boolean;
}

const PLAIN_NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const AROUND = 60;

export function valuesInText(text: string, place: Partial<GivenValue> = {}): GivenValue[] {
  return readNumbers(text)
    .flatMap(({ value, start, end, isFigure, isPercent }) => ({
      ...place,
      kind: 'words' as const,
      value,
      text: text.slice(start, end),
      beside: [text.slice(Math.max(0, start - AROUND), end + AROUND)],
      isCode: !isFigure,
      isPercent,
    }))
    .filter(({ isCode, value }) => !isCode || Math.abs(value) > 60);
}

function valuesAt(cell: unknown, place: Omit<GivenValue, 'value' | 'text'>): GivenValue[] {
  if (typeof cell !== 'string' && typeof cell !== 'number') return [];
  const text = String(cell);
  return PLAIN_NUMBER.test(text)
    ? [{ ...place, value: Number(text), text }]
    : valuesInText(text, place);
}

function valuesInRow(names: string[], cells: Cell[], table: number, row: number) {
  const beside = cells.filter(
    (cell): cell is string => typeof cell === 'string' && !PLAIN_NUMBER.test(cell),
  );
  return names.flatMap((name, at) => {
    const isCode = holdsCodes({ name, cells: [cells[at] ?? null] });
    return valuesAt(cells[at], { kind: 'cell', table, row, name, beside, isCode });
  });
}

const rowCount = (value: number, table?: number): GivenValue => ({
  kind: 'row-count',
  value,
  text: String(value),
  table,
});

function valuesInTable({ columns, rowCount: rows }: Table, table: number) {
  const names = columns.map(({ name }) => name);
  const cellsOf = (row: number) => columns.map(({ cells }) => cells[row] ?? null);
  return Array.from({ length: rows }, (_, row) =>
    valuesInRow(names, cellsOf(row), table, row),
  ).flat();
}

function valuesInFields(node: unknown, path: string[] = []): GivenValue[] {
  if (typeof node === 'object' && node)
    return Object.entries(node).flatMap(([key, child]) => valuesInFields(child, [...path, key]));
  const name = path.join('.');
  return valuesAt(node, { kind: 'field', name, isCode: holdsCodes({ name, cells: [] }) });
}

function valuesInJson(json: unknown): GivenValue[] {
  const tables = findTables(json);
  return [
    ...tables.flatMap((table, at) => [rowCount(table.rowCount, at), ...valuesInTable(table, at)]),
    ...valuesInFields(replaceTables(json, tables, () => null)),
  ];
}

/** Of a large table or a file, the model is given a description with its first rows. */
export function valuesInDescription(text: string, { tables, stored }: HeldData): GivenValue[] {
  let [table, row] = [-1, 0];
  return text.split('\n').flatMap((line) => {
    const [head = '', number] = /^Table t(\d+).*? has \d+ rows\./.exec(line) ?? [];
    if (number) [table, row] = [tables.indexOf(Number(number)), 0];
    const described = stored?.tables[table];
    const json = /^[[{]/.test(line) ? parseJson(line) : undefined;
    if (described && Array.isArray(json)) {
      const names = described.columns.map(({ name }) => name);
      return valuesInRow(names, json, table, row++);
    }
    if (json) return valuesInFields(json);
    const counts = head && described ? [rowCount(described.rowCount, table)] : [];
    return [...counts, ...valuesInText(line.slice(head.length))];
  });
}

export function valuesInResult(call: CallPart): GivenValue[] {
  const { output, summary, held } = call;
  const points = chartTable(call, TOLD_POINTS);
  if (points) return valuesInTable(points, 0);
  if (summary === undefined) return valuesInJson(output);
  if (held && !held.whole) return valuesInDescription(summary, held);
  if (held) return valuesInJson(held.value ?? output);
  const told = withoutNote(summary);
  return valuesInJson(parseJson(told) ?? told);
}
