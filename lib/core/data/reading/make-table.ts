import type { Localized } from '@/lib/core/i18n/locale';
import type { Column, Table } from '../table';
import type { RawColumn } from './read-column';
import { readColumn } from './read-column';

/** Types the columns of a file's table or a result's. `notes` says what was read in another form. */
export function makeTable(given: RawColumn[]): Table & { notes: Localized[] } {
  const taken = new Set<string>();
  const notes: Localized[] = [];
  const columns = given.map((raw, index): Column => {
    const tidy = raw.sqlType ? raw.name : raw.name.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    const base = tidy.toWellFormed() || `column_${index + 1}`;
    let name = base;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${base}_${count}`;
    taken.add(name.toLowerCase());
    const { notes: own = [], ...read } = readColumn({ ...raw, name: base });
    notes.push(...own);
    return { name, ...read };
  });
  return { columns, rowCount: given[0]?.cells.length ?? 0, notes };
}
