import { type FoundTable, findTables } from '@/lib/core/data/find-tables';
import { type ShownResult, sharedFacts } from './shown-result';

export interface NamedTable {
  table: FoundTable;
  path: string;
  /** What SQL calls it. Missing if the model was given something else. */
  name?: string;
  /** More than the table's own count, in a share. */
  fullCount: number;
}

/** A result's tables, under the names that the model knows them by. */
export function nameTables(result: ShownResult): NamedTable[] {
  const { output, held } = result;
  const tables = findTables(output);
  const shared = sharedFacts(result)?.tables;
  const told = held?.value === undefined ? tables : findTables(held.value);

  return tables.map((table, index) => {
    const path = table.path.join('.');
    const facts = shared?.find((one) => one.path === path);
    if (facts) {
      const { name, partial, rowCount } = facts;
      return { table: { ...table, partial }, path, name, fullCount: rowCount };
    }
    const number = outline(told[index]) === outline(table) ? held?.tables[index] : undefined;
    const name = number === undefined ? undefined : `t${number}`;
    return { table, path, name, fullCount: table.rowCount };
  });
}

const outline = (table?: FoundTable) =>
  JSON.stringify([table?.rowCount, table?.columns.map(({ name }) => name)]);
