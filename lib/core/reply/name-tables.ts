import type { FoundTable } from '@/lib/core/data/reading/find-tables';
import { findTables } from '@/lib/core/data/reading/find-tables';
import { typeOfSql } from '@/lib/core/data/table';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import type { ShownResult } from './shown-result';
import { sharedFacts } from './shown-result';

export interface NamedTable {
  /** Only its first rows, if the result is large or shared. */
  table: FoundTable;
  path: string;
  /** What SQL calls it. Missing if the model was given something else. */
  name?: string;
  fullCount: number;
  /** Where all of its rows are, if `table` lacks some. */
  stored?: StoredObject;
}

/** A result's tables, under the names that the model knows them by. */
export function nameTables(result: ShownResult): NamedTable[] {
  const { output, held } = result;
  const found = findTables(output).map((table) => ({
    table,
    path: table.path.join('.'),
    fullCount: table.rowCount,
  }));
  const nameAt = (index: number) => held?.tables[index] && `t${held.tables[index]}`;
  const shared = sharedFacts(result)?.tables;
  if (shared) {
    return found.map((one) => {
      const facts = shared.find(({ path }) => path === one.path);
      return facts
        ? {
            ...one,
            table: { ...one.table, partial: facts.partial },
            name: facts.name,
            fullCount: facts.rowCount,
          }
        : one;
    });
  }

  if (held?.isCut) {
    return (held.stored?.tables ?? []).map((stored, index) => {
      const { label: path, rowCount, partial, notes } = stored;
      const columns = stored.columns.map(({ name, sqlType }) => ({
        name,
        type: typeOfSql(sqlType),
        cells: [],
      }));
      const start = found.find((one) => one.path === path)?.table ?? {
        columns,
        rowCount: 0,
        path: path.split('.'),
      };
      return {
        table: { ...start, partial, notes },
        path,
        name: nameAt(index) || undefined,
        fullCount: rowCount,
        stored,
      };
    });
  }

  const told =
    held?.stored?.tables ??
    (held?.value === undefined ? found.map(({ table }) => table) : findTables(held.value));
  return found.map((one, index) => {
    const isTold =
      told.length === held?.tables.length && outline(told[index]) === outline(one.table);
    return isTold
      ? {
          ...one,
          table: { ...one.table, partial: told[index]?.partial, notes: told[index]?.notes },
          name: nameAt(index) || undefined,
        }
      : one;
  });
}

const outline = (table?: { rowCount: number; columns: { name: string }[] }) =>
  JSON.stringify([table?.rowCount, table?.columns.map(({ name }) => name)]);
