import { withNote } from '@/lib/core/context/notes';
import type { HeldData, StoredTable } from '@/lib/core/protocol/held-data';
import type { Reading, ReadTable } from '../jobs/reading';
import type { Numbers } from './conversation-data';
import { listColumns } from './list-columns';

/** Only the tables that the reader of format 2 found, for a history that was numbered by it. */
export function asReleased<Read extends Reading>(reading: Read): Read {
  const kept = reading.tables.filter(({ isNewKind }) => !isNewKind);
  const tables = kept.map(({ parent, ...table }) => ({
    ...table,
    parent: parent && {
      ...parent,
      index: kept.indexOf(reading.tables[parent.index] as ReadTable),
    },
  }));
  return { ...reading, tables };
}

/**
 * Old names for a new reading of the same result or file. A later reader may find other tables, so
 * each name goes to the table that is like the one recorded, or to none.
 */
export function rebind(
  { tables, documents }: Numbers,
  reading: Reading,
  before?: HeldData['stored'],
  told = '',
) {
  const left = [...(before ? reading : asReleased(reading)).tables];
  const byPlace = tables.length === left.length ? [...left] : [];
  const found = tables.map((number, at) => {
    const [, label = '', rows] =
      told.match(new RegExp(`Table t${number}(?: \\((.*?)\\))? has (\\d+) rows`)) ?? [];
    const columns = JSON.stringify(before?.tables[at]?.columns);
    const was = before?.tables[at] ?? (rows ? { label, rowCount: Number(rows) } : undefined);
    if (!was) return byPlace[at];
    const index = left.findIndex(
      (table) =>
        table.label === was.label &&
        table.rowCount === was.rowCount &&
        (!columns || columns === JSON.stringify(table.columns)),
    );
    const [table] = index < 0 ? [] : left.splice(index, 1);
    // The call and its headers may have said more than the output does.
    return table && { ...table, partial: before?.tables[at]?.partial ?? table.partial };
  });
  const stored = {
    tables: found as StoredTable[],
    documents: documents.length === reading.documents.length ? reading.documents : [],
  };
  return { tables, documents, stored };
}

/** What the model was told under format 2, and how its tables are typed now where that differs. */
export function withNewTypes(told: string, { tables, stored }: ReturnType<typeof rebind>): string {
  const changes = stored.tables.flatMap((table, at) => {
    const columns = table && listColumns(table, 300);
    if (!columns || told.includes(columns)) return [];
    return [
      `Table t${tables[at]} now has these columns: ${columns}.`,
      ...(table.notes ?? []).map(({ en }) => en),
    ];
  });
  return changes.length > 0 ? withNote(told, changes.join(' ')) : told;
}
