import { MAX_CELLS, MAX_COLUMNS, MAX_ROWS } from '@/lib/core/data/table';
import { fileError } from '@/lib/core/errors/file';
import { formatCount } from '@/lib/core/i18n/format';
import { MEGABYTE } from '@/lib/core/protocol/limits';

export const MAX_XLSX_UNPACKED_BYTES = 400 * MEGABYTE;
export const MAX_DOCX_UNPACKED_BYTES = 32 * MEGABYTE;
const MAX_PDF_PAGES = 2000;
export const MAX_FILE_TABLES = 50;
/** Of cells, once each shared or merged text is written out. */
const MAX_CHARACTERS = 200_000_000;
export const MAX_READ_SECONDS = 60;
/** Allowed while parsing, when titles and totals are not yet told from data. */
export const SPARE_ROWS = 5000;

const COUNTS = {
  rows: MAX_ROWS,
  columns: MAX_COLUMNS,
  cells: MAX_CELLS,
  tables: MAX_FILE_TABLES,
  pages: MAX_PDF_PAGES,
};

export function checkCount(of: keyof typeof COUNTS, count: number): void {
  if (count > COUNTS[of]) {
    throw fileError(`attachment-too-many-${of}`, { values: { limit: formatCount(COUNTS[of]) } });
  }
}

export function checkCharacters(count: number): void {
  if (count > MAX_CHARACTERS) throw fileError('attachment-too-complex');
}
