import { hash } from 'node:crypto';
import { fits } from '@/lib/core/context/estimate-tokens';
import { findTables } from '@/lib/core/data/reading/find-tables';
import { asText } from '@/lib/core/json/parse-json';
import type { HeldData } from '@/lib/core/protocol/held-data';
import { Unparsed } from '@/lib/server/bytes/unparsed';
import { isSurelyTable, withPlainLineEnds } from '../files/sheet/read-delimited';
import type { Reading } from '../jobs/reading';
import type { Numbers } from './conversation-data';

/** Whether a result is so small, and so plainly without a list of records, that no job need read it. */
export function isPlain(value: unknown, tokens: number): boolean {
  if (value instanceof Unparsed) return false;
  const text = asText(value);
  return (
    fits(text, tokens) &&
    (typeof value === 'string'
      ? text.length <= tokens && !isSurelyTable(withPlainLineEnds(text))
      : findTables(value).length === 0)
  );
}

/** The record of a reading under these numbers. It leaves out what only the model's description needed. */
export function toHeld(
  reading: Reading & { whole?: boolean; from?: string[] },
  numbers: Numbers,
  name: string,
  tokens: number,
): HeldData {
  const stored = {
    tables: reading.tables.map(({ key, size, label, rowCount, columns, partial, notes }) => ({
      key,
      size,
      label,
      rowCount,
      columns,
      partial,
      notes,
    })),
    documents: reading.documents.map(({ key, size }) => ({ key, size })),
  };
  const from = reading.from?.map((table) => Number(table.slice(1)));
  const key = hash('sha256', JSON.stringify(stored));
  return {
    key,
    ...numbers,
    whole: reading.whole ?? false,
    tokens,
    stored,
    origin: { name, time: Date.now(), from },
  };
}
