import { kindOf } from '@/lib/core/data/reading/cell-kind';
import { note } from '@/lib/core/data/reading/notes';
import type { RawColumn } from '@/lib/core/data/reading/read-column';
import { type Cell, holdsCodes } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import { checkCharacters } from '../common/limits';
import type { Merge, Row } from './grid';
import { isTotalLabel } from './total-labels';

const NAMES_PERIOD = /year|month|week|年|月份|周|序号/i;

export type PlacedColumn = RawColumn & { place: number };

const holdsLabels = (column: RawColumn) => holdsCodes(column) || NAMES_PERIOD.test(column.name);

/** A label merged over several rows belongs to each, even if its first row has left. An amount must still count once. */
export function fillMerged(
  column: PlacedColumn,
  body: Row[],
  all: Row[],
  merges: Merge[],
): Localized[] {
  const { name, cells, place } = column;
  const own = merges
    .filter(({ left, top, bottom }) => left === place && bottom > top)
    .sort((a, b) => a.top - b.top);
  if (own.length === 0) return [];
  const byLine = new Map(all.map((row) => [row.line, row.cells[place] ?? null]));
  const isLabel = holdsLabels(column);
  const done = new Set<'merged-text' | 'merged-number'>();
  let [at, characters] = [0, 0];
  for (const { top, bottom } of own) {
    const cell = byLine.get(top) ?? null;
    const repeats = isLabel || kindOf(cell) !== 'number';
    for (; (body[at]?.line ?? Infinity) <= bottom; at++) {
      if (cell === null || (body[at]?.line ?? 0) <= top) continue;
      cells[at] = repeats ? cell : null;
      characters += repeats ? String(cell).length : 0;
      checkCharacters(characters);
      done.add(repeats ? 'merged-text' : 'merged-number');
    }
  }
  return [...done].map((kind) => note(kind, { column: name }));
}

/** A pivot writes a label only in its group's first row, in the columns before the first full one. */
export function carryDown(columns: PlacedColumn[], body: Row[]): Localized[] {
  const full = columns.findIndex(({ cells }) => !cells.includes(null));
  const notes: Localized[] = [];
  for (const [index, column] of columns.slice(0, Math.max(full, 0)).entries()) {
    const { name, cells } = column;
    const labels = cells.filter((cell) => cell !== null);
    const isLabel =
      holdsLabels(column) || labels.slice(0, 100).every((cell) => kindOf(cell) !== 'number');
    // A field that some records lack repeats its values. A pivot names each group once.
    const outer = columns[index - 1]?.cells;
    const groups = cells.flatMap((cell, at) => (cell === null ? [] : `${outer?.[at]}\n${cell}`));
    if (
      cells[0] === null ||
      !isLabel ||
      labels.length > body.length * 0.8 ||
      new Set(groups).size < groups.length
    )
      break;
    for (let at = 1; at < cells.length; at++)
      cells[at] ??= outer?.[at] === outer?.[at - 1] ? (cells[at - 1] ?? null) : null;
    notes.push(note('carried-down', { column: name, value: cells[0] }));
  }
  return notes;
}

/** Headings, and totals on top of their rows, name those rows. Each level of them becomes a column. */
export function headingColumns(
  headings: Row[],
  body: Row[],
  columns: PlacedColumn[],
): { added: RawColumn[]; notes: Localized[] } {
  const named = headings
    .map((row) => ({ row, place: row.cells.findIndex((cell) => cell !== null) }))
    .filter(
      ({ row, place }) =>
        kindOf(row.cells[place]) !== 'number' && !isTotalLabel(row.cells[place] ?? null),
    )
    .sort((a, b) => a.row.line - b.row.line);
  // Without indents, a heading right above another is the outer one.
  const stacked = new Map<number, number>();
  for (const { row } of named.toReversed())
    stacked.set(row.line, (stacked.get(row.line + 1) ?? 1) - 1);
  const rankOf = ({ row, place }: (typeof named)[number]) =>
    place * 1e6 + (row.depth ?? 0) * 1e3 + (stacked.get(row.line) ?? 0);
  const ranks = [...new Set(named.map(rankOf))].sort((a, b) => a - b).slice(0, 6);
  // A row that is indented no further than a heading is not under it.
  const isIndented = body.some((row) => (row.depth ?? 0) > (named[0]?.row.depth ?? 0));

  const added: RawColumn[] = [];
  const notes = ranks.map((rank) => {
    let next = 0;
    let heading: (typeof named)[number] | undefined;
    const cells = body.map((row): Cell => {
      for (let one = named[next]; one && one.row.line < row.line; one = named[++next]) {
        if (rankOf(one) <= rank) heading = rankOf(one) === rank ? one : undefined;
      }
      const isOutside =
        isIndented &&
        row.cells[heading?.place ?? 0] != null &&
        (row.depth ?? 0) <= (heading?.row.depth ?? 0);
      return heading && !isOutside ? (heading.row.cells[heading.place] ?? null) : null;
    });
    const place = named.find((one) => rankOf(one) === rank)?.place;
    const own = columns.find((column) => column.place === place);
    const isOwn = own?.cells.every((cell, at) => cell === null || cell === cells[at]);
    if (own && isOwn) own.cells = cells;
    else
      added.push({
        name: added.length > 0 ? `heading_${added.length + 1}` : 'heading',
        cells,
        sheet: own?.sheet,
      });
    return note('heading-rows', {
      column: isOwn ? own?.name : added.at(-1)?.name,
      value: cells.find(Boolean),
    });
  });
  return { added, notes };
}

/** A number whose format shows a currency or a unit is in that one. A column that mixes them has no sum. */
export function applyUnits(column: PlacedColumn, body: Row[]): Localized[] {
  const { name, cells, place } = column;
  const units = new Set<string>();
  for (const row of body) if (row.units?.[place]) units.add(row.units[place]);
  const values = { column: name, value: [...units].join(', ') };
  if (units.size < 2 || column.chosen)
    return units.size > 0 ? [note('unit-in-format', values)] : [];
  column.cells = cells.map((cell, at) =>
    cell === null ? null : [cell, body[at]?.units?.[place] ?? []].flat().join(' '),
  );
  column.chosen = 'text';
  return [note('units-in-format', values)];
}
