import type { FoundTable } from '@/lib/core/data/reading/find-tables';
import type { Document, Table } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import type { LeftOutRow, SheetLayout } from '@/lib/core/protocol/file-preview';

export interface FileTable extends Table {
  /** A sheet's name, or the path to a list in JSON. */
  label?: string;
  parent?: FoundTable['parent'];
  isNewKind?: boolean;
  layout?: SheetLayout;
  leftOut: LeftOutRow[];
  /** How something was read, or why it stayed text. */
  notes: Localized[];
}

export interface FileDocument extends Document {
  /** What could not be read, such as scanned pages. */
  notes?: Localized[];
}

export interface FileReading {
  tables: FileTable[];
  documents: FileDocument[];
  image?: { mediaType: string };
}
