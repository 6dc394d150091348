import { download } from '@/lib/client/browser/download';
import type { Table } from '@/lib/core/data/table';
import { writeCsv } from '@/lib/core/data/write-csv';
import { startWorker } from './start-worker';

export type TableFormat = 'CSV' | 'xlsx';

export async function saveTable(table: Table, name: string, format: TableFormat) {
  if (format === 'CSV') return download(`${name}.csv`, 'text/csv', writeCsv(table));
  // A large workbook takes seconds to write, which would freeze the page.
  const worker = startWorker();
  const file = await new Promise<Blob>((resolve, reject) => {
    worker.addEventListener('message', ({ data }) => resolve(data));
    worker.addEventListener('error', reject);
    worker.postMessage(table);
  }).finally(() => worker.terminate());
  download(`${name}.xlsx`, file.type, file);
}
