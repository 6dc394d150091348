import writeXlsxFile, { type Cell as SheetCell } from 'write-excel-file/universal';
import { type Cell, type Column, isNumeric, type Table } from '@/lib/core/data/table';
import { isCodeToExcel } from '@/lib/core/data/write-csv';
import { showColumn } from './show-column';

export type Sheet = Table & { name?: string };

/** Every cell has a type, so text is never a formula. A number that Excel would round is text. */
export function writeXlsx(sheets: Sheet[]): Promise<Blob> {
  const taken = new Set<string>();
  return writeXlsxFile(
    sheets.map(({ name = '', ...table }, at) => {
      // Excel's rules for a sheet's name.
      const base = name
        .replace(/[\\/?*[\]:'&<>"\p{C}]/gu, ' ')
        .trim()
        .slice(0, 26)
        .toWellFormed()
        .trim();
      const sheet = base && !taken.has(base.toLowerCase()) ? base : `${base || 'Sheet'} ${at + 1}`;
      taken.add(sheet.toLowerCase());
      return { sheet, ...toSheet(table) };
    }),
  ).toBlob();
}

function toSheet({ columns, rowCount }: Table) {
  const writers = columns.map((column) => ({ cells: column.cells, write: writerOf(column) }));
  const head = columns.map(({ name }): SheetCell => ({ ...asText(name), fontWeight: 'bold' }));
  const rows = Array.from({ length: rowCount }, (_, row) =>
    writers.map(({ cells, write }) => {
      const cell = cells[row] ?? '';
      return cell === '' ? null : write(cell);
    }),
  );
  return {
    data: [head, ...rows],
    stickyRowsCount: 1,
    columns: columns.map((column) => ({ width: showColumn(column).width + 3 })),
  };
}

const asText = (cell: Cell) => ({ type: String, value: String(cell), format: '@' });

function writerOf(column: Column): (cell: Cell) => SheetCell {
  const { type } = column;
  if (type === 'boolean') return (cell) => ({ type: Boolean, value: cell === true });
  if (type === 'date' || type === 'timestamp') {
    const format = type === 'date' ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
    return (cell) => {
      const [day = '', time = '00:00'] = String(cell).split(/[T ]/);
      // Excel's calendar begins then, and its clock has milliseconds.
      const fits = day >= '1900-03-01' && !/\.\d{3}0*[1-9]/.test(time);
      return fits ? { type: Date, value: new Date(`${day}T${time}Z`), format } : asText(cell);
    };
  }
  if (!isNumeric(column) || isCodeToExcel(column)) return asText;
  return (cell) =>
    typeof cell === 'string' && cell.replace(/\.?0*$|^[-0.]+|\./g, '').length > 15
      ? asText(cell)
      : { type: Number, value: Number(cell) };
}
