import { decompress } from 'fzstd';
import { parquetMetadata, parquetRead, parquetSchema, type SchemaElement } from 'hyparquet';
import { instantWriter } from '@/lib/core/data/instant-writer';
import { plainType } from '@/lib/core/data/reading/plain-type';
import type { Cell, Column, ColumnType, Table } from '@/lib/core/data/table';
import { isNumeric } from '@/lib/core/data/table';

const DAY_MS = 86_400_000;

/** A stored table's cells, written as a query's result has them. */
export async function readParquet(file: ArrayBuffer): Promise<Table> {
  const metadata = parquetMetadata(file);
  const rowCount = Number(metadata.num_rows);
  const columns: Column[] = [];
  const fields = parquetSchema(metadata).children.map(({ element }) => ({
    name: element.name,
    ...readerOf(element),
  }));
  for (const { name, type, read } of fields) {
    const cells = new Array<Cell>(rowCount).fill(null);
    await parquetRead({
      file,
      metadata,
      columns: [name],
      utf8: false,
      compressors: { ZSTD: (input, length) => decompress(input, new Uint8Array(length)) },
      onChunk({ columnData, rowStart }) {
        for (let at = 0; at < columnData.length; at++)
          cells[rowStart + at] = columnData[at] == null ? null : read(columnData[at]);
      },
    });
    columns.push({ name, cells, ...(isNumeric({ type }) && plainType(cells)), type });
  }
  return { columns, rowCount };
}

/** The library would round a decimal or a time, so it is told that they are bare integers. */
function readerOf(element: SchemaElement): { type: ColumnType; read(value: unknown): Cell } {
  const { converted_type: converted, logical_type: logical, scale = 0 } = element;
  const bare = (type: ColumnType, read: (value: bigint) => Cell) => {
    Object.assign(element, { converted_type: undefined, logical_type: undefined });
    return { type, read: (value: unknown) => read(toInteger(value)) };
  };
  if (converted === 'DECIMAL')
    return bare(scale ? 'decimal' : 'integer', (units) => writeDecimal(units, scale));
  if (converted === 'DATE')
    return bare(
      'date',
      (days) => new Date(Number(days) * DAY_MS).toJSON()?.slice(0, -14) ?? 'infinity',
    );
  if (logical?.type === 'TIME') return bare('text', (micros) => writeMoment(micros, 6).slice(11));
  if (logical?.type === 'TIMESTAMP') {
    const places = { MILLIS: 3, MICROS: 6, NANOS: 9 }[logical.unit];
    const inZone = instantWriter();
    return logical.isAdjustedToUTC
      ? bare('instant', (micros) => inZone(Number(micros / 1000n)))
      : bare('timestamp', (ticks) => writeMoment(ticks, places));
  }
  if (element.type?.startsWith('INT'))
    return { type: 'integer', read: (value) => writeDecimal(toInteger(value), 0) };
  if (element.type === 'DOUBLE' || element.type === 'FLOAT')
    return { type: 'float', read: (value) => value as number };
  if (element.type === 'BOOLEAN') return { type: 'boolean', read: Boolean };
  const exact = (_: string, value: unknown) => (typeof value === 'bigint' ? String(value) : value);
  return {
    type: 'text',
    read: (value) => (typeof value === 'string' ? value : JSON.stringify(value, exact)),
  };
}

function toInteger(value: unknown): bigint {
  if (!(value instanceof Uint8Array)) return BigInt(value as number);
  return BigInt.asIntN(
    value.length * 8,
    value.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );
}

function writeDecimal(units: bigint, scale: number): Cell {
  if (scale === 0) return Number.isSafeInteger(Number(units)) ? Number(units) : String(units);
  const digits = String(units < 0n ? -units : units).padStart(scale + 1, '0');
  return `${units < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}

function writeMoment(ticks: bigint, places: number): string {
  const second = 10n ** BigInt(places);
  const fraction = ((ticks % second) + second) % second;
  const whole = new Date(Number((ticks - fraction) / second) * 1000)
    .toJSON()
    ?.slice(0, -5)
    .replace('T', ' ');
  return whole
    ? whole + `.${String(fraction).padStart(places, '0')}`.replace(/\.?0*$/, '')
    : 'infinity';
}
