import type {
  DuckDBResult,
  DuckDBTimestampTZValue,
  DuckDBType,
  DuckDBValue,
} from '@duckdb/node-api';
import { instantWriter } from '@/lib/core/data/instant-writer';
import type { Cell } from '@/lib/core/data/table';

/** A result's rows as cells. No digit is lost, and a list or a struct becomes its JSON. */
export async function readRows(result: DuckDBResult, timeZone: string): Promise<Cell[][]> {
  const { DuckDBTypeId, JsonDuckDBValueConverter: toJson } = await import('@duckdb/node-api');
  const inZone = instantWriter(timeZone);

  function toCell(value: DuckDBValue, type: DuckDBType): Cell {
    if (value === null) return null;
    if (typeof value === 'bigint')
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    if (type.typeId === DuckDBTypeId.INTERVAL) return String(value);
    const instant = value as DuckDBTimestampTZValue;
    if (type.typeId === DuckDBTypeId.TIMESTAMP_TZ && instant.isFinite)
      return inZone(Number(instant.micros / 1000n));
    const json = toJson(value, type, toJson);
    return typeof json === 'object' ? JSON.stringify(json) : json;
  }

  const types = result.columnTypes();
  const rows: Cell[][] = [];
  for await (const chunk of result) {
    for (const values of chunk.getRows())
      rows.push(types.map((type, at) => toCell(values[at] ?? null, type)));
  }
  return rows;
}
