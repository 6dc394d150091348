import 'server-only';
import { writeCsv } from '@/lib/core/data/write-csv';
import type { StoredEntry } from './stored-trail';

const COLUMNS = [
  'time',
  'email',
  'visitor',
  'tool',
  'outcome',
  'proposed',
  'approved',
  'result',
  'model',
  'conversation',
  'turn',
] as const;

export function trailCsv(entries: StoredEntry[], isFirst: boolean): string {
  const rows = entries.map((entry) => ({ ...entry, time: entry.time.toISOString() }));
  const csv = writeCsv({
    columns: COLUMNS.map((name) => ({ name, type: 'text', cells: rows.map((row) => row[name]) })),
    rowCount: rows.length,
  });
  return isFirst ? csv : csv.slice(csv.indexOf('\n') + 1);
}
