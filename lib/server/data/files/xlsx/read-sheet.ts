import { note } from '@/lib/core/data/reading/notes';
import { type Cell, MAX_COLUMNS } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import { checkCharacters, checkCount, SPARE_ROWS } from '../common/limits';
import { readXml } from '../office/read-xml';
import type { Merge, Row } from '../sheet/grid';
import { addRow } from '../sheet/grid';
import type { CellFormat } from './cell-format';
import { formulaRole } from './formula-role';

/** What the sheets of a workbook share. */
export interface Workbook {
  strings: string[];
  formats: CellFormat[];
  /** It asks to be computed when it is opened, so a formula's saved 0 may only hold its place. */
  isUncomputed: boolean;
  cellCount: number;
  characters: number;
}

export async function readSheet(xml: AsyncIterable<string>, workbook: Workbook) {
  const rows: Row[] = [];
  const merges: Merge[] = [];
  let cells: Cell[] = [];
  let cell: Record<string, string | undefined> = {};
  let line = 0;
  let column = -1;
  let isHidden = false;
  let hiddenRows = 0;
  let unsavedLine = 0;
  let hasFormula = false;
  let isValue = false;
  let text = '';
  let formula: { text: string; shared?: string } | undefined;
  let facts: Partial<Row> | undefined;
  const sharedRoles = new Map<string, Row['role']>();

  function takeFormula({ text, shared }: NonNullable<typeof formula>) {
    const role = text ? formulaRole(text, cell.r ?? '') : sharedRoles.get(shared ?? '');
    if (shared && text) sharedRoles.set(shared, role);
    if (role && facts?.role !== 'total') facts = { ...facts, role, roleColumn: column };
  }

  await readXml(xml, {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        text = '';
        hasFormula = false;
      } else if (name === 'v' || name === 't') isValue = true;
      else if (name === 'f') {
        hasFormula = true;
        formula = { text: '', shared: attributes().si };
      } else if (name === 'row') {
        const { r, hidden, outlineLevel } = attributes();
        facts = outlineLevel ? { depth: Number(outlineLevel) * 100 } : undefined;
        line = Number(r) || line + 1;
        isHidden = hidden === '1' || hidden === 'true';
        cells = [];
        column = -1;
      } else if (name === 'mergeCell') {
        merges.push(rangeOf(attributes().ref));
        checkCount('cells', ++workbook.cellCount);
      }
    },
    text(part) {
      if (formula) formula.text += part;
      else if (isValue) text += part;
    },
    close(name) {
      isValue = false;
      if (formula) takeFormula(formula);
      formula = undefined;
      if (hasFormula && workbook.isUncomputed && text === '0' && name === 'c') text = '';
      if (name === 'c' && text) {
        if (column >= MAX_COLUMNS) checkCount('columns', column + 1);
        const value = toCell(text, cell, workbook);
        if (typeof value === 'string') workbook.characters += value.length;
        checkCharacters(workbook.characters);
        const { unit, indent } = workbook.formats[Number(cell.s ?? 0)] ?? {};
        if (unit && typeof value === 'number')
          facts = { ...facts, units: { ...facts?.units, [column]: unit } };
        if (indent && cells.length === 0) facts = { ...facts, depth: (facts?.depth ?? 0) + indent };
        cells[column] = value;
      } else if (name === 'c' && hasFormula && cell.t !== 'str') unsavedLine ||= line;
      else if (name === 'row' && cells.length > 0) {
        addRow(rows, line, cells, facts);
        if (isHidden) hiddenRows++;
        workbook.cellCount += cells.length;
        checkCount('cells', workbook.cellCount);
        checkCount('rows', rows.length - SPARE_ROWS);
      }
    },
  });

  // A formula that most rows have, such as a running balance, marks no total.
  if (rows.filter(({ role }) => role).length > rows.length * 0.6)
    for (const row of rows) row.role = undefined;
  const notes: Localized[] = [];
  if (hiddenRows) notes.push(note('hidden-rows', { count: hiddenRows }));
  if (unsavedLine) notes.push(note('unsaved-formula', { line: unsavedLine }));
  return { grid: { rows, merges }, notes };
}

function toCell(
  text: string,
  { t: type = 'n', s: style = '0' },
  { strings, formats }: Workbook,
): Cell {
  if (type === 's') return strings[Number(text)] ?? null;
  if (type === 'b') return text === '1' || text === 'true';
  const number = Number(text);
  if (type !== 'n' || !Number.isFinite(number)) return unescapeText(text);
  // Some programs write more of an id's digits than a double holds.
  if (text.length > 15 && /^-?\d+$/.test(text)) return text;
  return formats[Number(style)]?.read?.(number) ?? number;
}

/** Workbooks write characters that XML lacks as in _x000D_. */
export const unescapeText = (text: string) =>
  text.replace(/_x([\dA-Fa-f]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** 0 for A1, 27 for AB9. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) {
    column = column * 26 + (reference.charCodeAt(at) & 31);
  }
  return column - 1;
}

const lineOf = (reference: string) => Number(reference.replace(/\D/g, ''));

export function rangeOf(reference = ''): Merge {
  const [from = '', to = from] = reference.split(':');
  return { top: lineOf(from), bottom: lineOf(to), left: columnOf(from), right: columnOf(to) };
}
