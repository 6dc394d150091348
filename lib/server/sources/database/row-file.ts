import { appendFileSync } from 'node:fs';
import { quoteName } from '@/lib/core/data/quote-sql';
import { MAX_ROWS } from '@/lib/core/data/table';
import type { Localized } from '@/lib/core/i18n/locale';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { tempPath } from '@/lib/server/bytes/temp-folder';
import type { ResultColumn, RowSink } from './dialect';

const MAX_BYTES = 30e6;
const BATCH_CHARACTERS = 2 ** 17;
const MAX_DIGITS = 38;
const LEAST_ROUNDED_SCALE = 6;
/** Not MySQL's zero date, and not a year before Christ. */
const REAL_DATE = /^(?!0000)\d{4}-(?!00)\d\d-(?!00)\d\d[\d :.+-]*$/;
const SQL_TYPES: Record<string, string> = {
  text: 'VARCHAR',
  float: 'DOUBLE',
  instant: 'TIMESTAMPTZ',
};

interface Measured extends ResultColumn {
  digits: number;
  scale: number;
  /** It holds a value that the engine's type would change or refuse, and so stays text. */
  isOdd?: boolean;
}

/** Writes a result to a file for the engine as it arrives, and finds the types that hold it exactly. */
export class RowFile implements RowSink {
  readonly path = tempPath();
  rowCount = 0;
  isCut = false;
  shortened?: string;
  readonly notes: Localized[] = [];
  #columns: Measured[] = [];
  #batch = '';
  #bytes = 0;
  #numbers = 0;
  #longestLine = MEGABYTE;
  #hasBreaks = false;

  begin(columns: ResultColumn[]) {
    this.#columns = columns.map((column) => ({ ...column, digits: 1, scale: 0 }));
    this.#numbers = columns.filter(({ kind }) => kind !== 'text').length;
  }

  add(row: (string | null)[]): boolean {
    if (this.isCut) return false;
    let line = '';
    for (let at = 0; at < row.length; at++) {
      const [cell, column] = [row[at] ?? null, this.#columns[at] as Measured];
      if (cell === null) line += ',';
      else if (column.kind === 'money') line += `,${measureMoney(column, cell)}`;
      else if (column.kind !== 'text') line += `,${measure(column, cell)}`;
      else if (!/["\r\n]/.test(cell)) line += `,"${cell}"`;
      else [line, this.#hasBreaks] = [`${line},${quoteName(cell)}`, true];
    }
    // The engine counts eight bytes for each number, however short.
    const bytes =
      this.#bytes + this.#batch.length + line.length + this.rowCount * this.#numbers * 6;
    this.isCut = this.rowCount === MAX_ROWS || bytes > MAX_BYTES;
    if (this.isCut) return false;
    this.rowCount++;
    this.#batch += `${line}\n`;
    if (this.#batch.length > BATCH_CHARACTERS) this.#flush();
    return true;
  }

  end() {
    this.#flush();
    const taken = new Set<string>();
    const columns = this.#columns.map((column) => {
      let name = column.name || 'value';
      for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${column.name}_${count}`;
      taken.add(name.toLowerCase());
      const scale = Math.min(column.scale, MAX_DIGITS - column.digits);
      // A long quotient is rounded, as text would sort 30.7 above 141.9.
      if (scale === column.scale || scale < LEAST_ROUNDED_SCALE)
        return { name, sqlType: sqlTypeOf(column) };
      this.notes.push({
        en: `${name} is rounded to ${scale} places.`,
        zh: `${name} 已四舍五入到 ${scale} 位小数。`,
      });
      return { name, sqlType: sqlTypeOf({ ...column, scale }) };
    });
    return { path: this.path, columns, longestLine: this.#longestLine, hasBreaks: this.#hasBreaks };
  }

  #flush() {
    const bytes = Buffer.from(this.#batch);
    appendFileSync(this.path, bytes);
    this.#bytes += bytes.length;
    this.#longestLine = Math.max(this.#longestLine, bytes.length + 1);
    this.#batch = '';
  }
}

/** Postgres writes money as the server's locale does. One with a decimal comma stays text. */
function measureMoney(column: Measured, cell: string): string {
  const [, sign, digits] = /^(-?)[^\d,.-]*(-?\d{1,3}(?:,\d{3})*\.\d\d)$/.exec(cell) ?? [];
  column.isOdd ||= !digits;
  if (!digits) return quoteName(cell);
  column.digits = 17;
  column.scale = 2;
  return sign + digits.replaceAll(',', '');
}

function measure(column: Measured, cell: string): string {
  const { kind } = column;
  if (kind === 'integer' || kind === 'decimal') {
    const point = kind === 'integer' ? -1 : cell.indexOf('.');
    column.digits = Math.max(column.digits, point < 0 ? cell.length : point);
    if (point >= 0) column.scale = Math.max(column.scale, cell.length - point - 1);
    else if (kind === 'decimal' && /[a-z]/.test(cell)) column.isOdd = true;
  } else if (kind !== 'float' && kind !== 'boolean' && !REAL_DATE.test(cell)) {
    column.isOdd ||= !cell.endsWith('infinity');
  }
  return cell;
}

function sqlTypeOf({ kind, digits, scale, isOdd }: Measured): string {
  if (isOdd || digits + scale > MAX_DIGITS) return 'VARCHAR';
  if (!/integer|decimal|money/.test(kind)) return SQL_TYPES[kind] ?? kind.toUpperCase();
  return scale === 0 && digits <= 18
    ? 'BIGINT'
    : `DECIMAL(${digits + scale <= 18 ? 18 : MAX_DIGITS},${scale})`;
}
