import type { Table } from '@/lib/core/data/table';
import { writeXlsx } from './write-xlsx';

addEventListener('message', ({ data }: MessageEvent<Table>) => {
  writeXlsx(data).then((file) => postMessage(file), reportError);
});
