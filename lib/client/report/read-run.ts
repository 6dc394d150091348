import { makeTable } from '@/lib/core/data/reading/make-table';
import type { Cell, Table } from '@/lib/core/data/table';
import { isObject } from '@/lib/core/json/parse-json';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import { chartTable } from '@/lib/core/reply/chart-table';
import { type NamedTable, nameTables } from '@/lib/core/reply/name-tables';
import { type CallPart, callsOf } from '@/lib/core/reply/reply';
import type { StoredRun } from '@/lib/core/reply/write-report';
import { pickTable } from '@/lib/core/report/pick-table';
import { ROW_COUNT, referencesIn } from '@/lib/core/report/references';
import { stepId } from '@/lib/core/report/report';

/** What a name stands for: a table, and the single values of the result around it. */
export interface Result {
  table?: Table;
  fields?: Table;
  /** The result has not the table that its step names, or it isn't clear which that is. */
  lacksTable?: boolean;
}

export interface Run extends StoredRun {
  /** By step. One that never began has none. */
  calls: (CallPart | undefined)[];
  results: Result[];
  named: Map<string, Result>;
}

function fieldsOf(value: unknown, path: string[] = []): { name: string; cells: Cell[] }[] {
  if (Array.isArray(value)) return [];
  if (!isObject(value))
    return [{ name: path.join('.') || 'value', cells: [(value ?? null) as Cell] }];
  return Object.entries(value).flatMap(([key, child]) => fieldsOf(child, [...path, key]));
}

/** Reads in full the tables that are shown or referred to, and of the others only the length. */
export async function readRun(
  stored: StoredRun,
  load: (object: StoredObject) => Promise<Table>,
): Promise<Run> {
  const { report, values, reply } = stored;
  const wanted = new Set(
    referencesIn(report.text).flatMap(({ reference }) =>
      reference && reference.column !== ROW_COUNT ? reference.table : [],
    ),
  );
  async function read(found: Omit<NamedTable, 'path'> | undefined, isWanted?: boolean) {
    if (!found) return undefined;
    const { table, stored, fullCount: rowCount } = found;
    return { ...table, ...(stored && isWanted && (await load(stored))), rowCount };
  }

  const named = new Map<string, Result>();
  for (const [name, { type, sheet }] of Object.entries(report.inputs)) {
    const tables =
      type === 'file' && reply.files?.find(({ key }) => key === values[name])?.stored?.tables;
    const stored = (tables || []).find(({ label }) => sheet === undefined || label === sheet);
    const table = { columns: [], rowCount: 0, path: [], notes: stored?.notes };
    const found = stored && { table, stored, fullCount: stored.rowCount };
    if (found) named.set(name, { table: await read(found, wanted.has(name)) });
  }

  const made = callsOf(reply);
  const calls = report.steps.map((_, index) => made.find(({ id }) => id === stepId(index)));
  const results = await Promise.all(
    report.steps.map(async ({ as = '', from, also = {}, show }, index): Promise<Result> => {
      const call = calls[index];
      if (call?.state !== 'done') return {};
      const points = chartTable(call);
      const tables = points ? [] : nameTables(call);
      const pick = (path?: string) =>
        pickTable(
          call.output,
          tables.map((one) => one.path),
          path,
        );
      function tableAt(path: string | undefined, isWanted: boolean) {
        const picked = pick(path);
        return typeof picked === 'number'
          ? read(tables[picked], isWanted)
          : picked === 'empty'
            ? makeTable([])
            : undefined;
      }
      for (const [name, path] of Object.entries(also))
        named.set(name, { table: await tableAt(path, wanted.has(name)) });
      const table = points ?? (await tableAt(from, show || wanted.has(as)));
      const result = {
        table,
        lacksTable: !table && (from !== undefined || pick() === 'unclear'),
        fields: makeTable(fieldsOf(call.output)),
      };
      named.set(as, result);
      return result;
    }),
  );
  return { ...stored, calls, results, named };
}
