import { note } from '@/lib/core/data/reading/notes';
import { type Cell, MAX_COLUMNS } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import type { CellFormat } from './cell-format';
import { addRow, type Merge, type Row } from './grid';
import { checkCharacters, checkCount, SPARE_ROWS } from './limits';
import { readXml } from './read-xml';

/** What the sheets of a workbook share. */
export interface Workbook {
  strings: string[];
  formats: (CellFormat | undefined)[];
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

  await readXml(xml, {
    open(name, attributes) {
      if (name === 'c') {
        cell = attributes();
        column = cell.r ? columnOf(cell.r) : column + 1;
        text = '';
        hasFormula = false;
      } else if (name === 'v' || name === 't') isValue = true;
      else if (name === 'f') hasFormula = true;
      else if (name === 'row') {
        const { r, hidden } = attributes();
        line = Number(r) || line + 1;
        isHidden = hidden === '1' || hidden === 'true';
        cells = [];
        column = -1;
      } else if (name === 'mergeCell') {
        const [from = '', to = from] = attributes().ref?.split(':') ?? [];
        merges.push({
          top: lineOf(from),
          bottom: lineOf(to),
          left: columnOf(from),
          right: columnOf(to),
        });
        checkCount('cells', ++workbook.cellCount);
      }
    },
    text(part) {
      if (isValue) text += part;
    },
    close(name) {
      isValue = false;
      if (name === 'c' && text) {
        if (column >= MAX_COLUMNS) checkCount('columns', column + 1);
        const value = toCell(text, cell, workbook);
        if (typeof value === 'string') workbook.characters += value.length;
        checkCharacters(workbook.characters);
        cells[column] = value;
      } else if (name === 'c' && hasFormula && cell.t !== 'str') unsavedLine ||= line;
      else if (name === 'row' && cells.length > 0) {
        addRow(rows, line, cells);
        if (isHidden) hiddenRows++;
        workbook.cellCount += cells.length;
        checkCount('cells', workbook.cellCount);
        checkCount('rows', rows.length - SPARE_ROWS);
      }
    },
  });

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
  return formats[Number(style)]?.(number) ?? number;
}

/** Workbooks write characters that XML lacks as in _x000D_. */
export const unescapeText = (text: string) =>
  text.replace(/_x([\dA-F]{4})_/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));

/** 0 for A1, 27 for AB9. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) {
    column = column * 26 + (reference.charCodeAt(at) & 31);
  }
  return column - 1;
}

const lineOf = (reference: string) => Number(reference.replace(/\D/g, ''));
