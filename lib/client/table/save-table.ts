import { download } from '@/lib/client/browser/download';
import type { Table } from '@/lib/core/data/table';
import { writeCsv } from '@/lib/core/data/write-csv';
import { toWorkbook } from './in-worker';

export type TableFormat = 'CSV' | 'xlsx';

export async function saveTable(table: Table, name: string, format: TableFormat) {
  if (format === 'CSV') return download(`${name}.csv`, 'text/csv', writeCsv(table));
  const file = await toWorkbook([table]);
  download(`${name}.xlsx`, file.type, file);
}
