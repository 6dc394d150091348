import { readParquet } from './read-parquet';
import type { Sheet } from './write-xlsx';

const ROWS_PER_MESSAGE = 25_000;

/** Reads a stored table, or writes a table as a workbook. */
async function work(given: Blob | Sheet[]) {
  if (!(given instanceof Blob))
    return postMessage({ result: await (await import('./write-xlsx')).writeXlsx(given) });
  const { columns, rowCount } = await readParquet(await given.arrayBuffer());
  // In pieces, as the page takes each message in without a pause.
  for (const [column, { cells }] of columns.entries()) {
    for (let start = 0; start < rowCount; start += ROWS_PER_MESSAGE)
      postMessage({ column, cells: cells.slice(start, start + ROWS_PER_MESSAGE) });
  }
  postMessage({
    result: { rowCount, columns: columns.map((column) => ({ ...column, cells: [] })) },
  });
}

addEventListener('message', ({ data }) => void work(data).catch(reportError));
