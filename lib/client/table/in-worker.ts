import { attachError } from '@/lib/client/attachments/attach-error';
import type { Cell, Table } from '@/lib/core/data/table';
import { startWorker } from './start-worker';
import type { Sheet } from './write-xlsx';

/** A large table takes seconds to read or write, which would freeze the page. */
function inWorker<Result>(
  given: Blob | Sheet[],
  onPiece?: (piece: { column: number; cells: Cell[] }) => void,
) {
  const worker = startWorker();
  return new Promise<Result>((resolve, reject) => {
    worker.addEventListener('message', ({ data }) =>
      data.result ? resolve(data.result) : onPiece?.(data),
    );
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(attachError('table-unreadable'));
    });
    worker.postMessage(given);
  }).finally(() => worker.terminate());
}

export const toWorkbook = (sheets: Sheet[]) => inWorker<Blob>(sheets);

export async function decodeTable(stored: Blob): Promise<Table> {
  const pieces: Cell[][][] = [];
  const table = await inWorker<Table>(stored, ({ column, cells }) => {
    pieces[column] = [...(pieces[column] ?? []), cells];
  });
  return {
    ...table,
    columns: table.columns.map((column, at) => ({
      ...column,
      cells: column.cells.concat(...(pieces[at] ?? [])),
    })),
  };
}
