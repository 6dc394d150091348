import type { Cell, ColumnType } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';

/** A row of the file that is not among its table's rows. */
export interface LeftOutRow {
  /** Counted from 1, as a spreadsheet numbers its rows. */
  line: number;
  /** A `header` is a row of units, or the header again, as a report repeats it on each page. */
  reason: 'title' | 'header' | 'total' | 'note' | 'heading' | 'chosen';
  text: string;
}

/** What a person needs to correct how a sheet was read. */
export interface SheetLayout {
  id: string;
  /** The header's last row, or 0 if there is none. */
  header: number;
  /** Each column's place in the sheet. */
  places: number[];
  /** The first and last rows, and those that were left out or are in doubt. */
  rows: { line: number; text: string; isKept: boolean }[];
}

export interface TablePreview {
  layout?: SheetLayout;
  /** A sheet's name, or the path to a list in JSON. */
  label?: string;
  columns: { name: string; type: ColumnType }[];
  rowCount: number;
  firstRows: Cell[][];
  /** The first few of `leftOutCount`. */
  leftOut: LeftOutRow[];
  leftOutCount: number;
  /** How something was read, or why it stayed text. */
  notes: Localized[];
}

export interface DocumentPreview {
  /** Only for a document that came in pages. */
  pageCount?: number;
  characters: number;
  firstLines: string[];
  notes: Localized[];
}

/** What was read from a file, which the page shows before it is sent. */
export interface FilePreview {
  tables: TablePreview[];
  documents: DocumentPreview[];
  image?: { mediaType: string };
}
