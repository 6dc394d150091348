import type { JsonObject } from '@/lib/core/json/parse-json';

const IDS = ['id', '_id', 'Id', 'ID', 'uuid', 'gid', 'sys_id'];
/** These may differ each time that a row is read. */
const FLEETING = /token|expir|signature/i;

const fieldsOf = (row: JsonObject) => ('node' in row ? Object(row.node) : row);
/** Without what a signed address adds each time. */
const lasting = (value: unknown) =>
  JSON.stringify(value, (key, one) => (FLEETING.test(key) ? undefined : one))?.replace(
    /(https?:[^"?]*)\?[^"]*/g,
    '$1',
  );
const isDistinct = (values: unknown[]) => new Set(values).size === values.length;

/** The rows of every page so far, each once. A row is known by its id, where the rows have one. */
export class GatheredRows {
  readonly all: JsonObject[] = [];
  characters = 0;
  /** How many came a second time, and were left out. */
  repeated = 0;
  /** One of those differed from the row that had its id, so the id may name more than one. */
  mayHaveLost = false;
  readonly #ids = new Map<unknown, JsonObject>();
  #idField?: string | null;
  #last: JsonObject[] = [];

  /** False if they are the last page over again, which adds nothing. */
  add(rows: JsonObject[]): boolean {
    if (rows.length === 0) return true;
    const idsBy = (field: string) => rows.map((row) => fieldsOf(row)[field]);
    const identifies = (field: string) =>
      idsBy(field).every((id) => /string|number/.test(typeof id)) && isDistinct(idsBy(field));
    if (this.#idField !== null)
      this.#idField = (this.#idField ? [this.#idField] : IDS).find(identifies) ?? null;

    const ids = this.#idField ? idsBy(this.#idField) : undefined;
    if (!ids && isSamePage(this.#last, rows)) return false;
    const fresh = rows.filter((_, at) => !ids || !this.#ids.has(ids[at]));
    if (fresh.length === 0) return false;
    for (const [at, row] of ids ? rows.entries() : []) {
      const known = this.#ids.get(ids?.[at]);
      if (known) this.mayHaveLost ||= lasting(known) !== lasting(row);
      else this.#ids.set(ids?.[at], row);
    }
    for (const row of fresh) this.all.push(row);
    this.characters += JSON.stringify(fresh).length;
    this.repeated += rows.length - fresh.length;
    this.#last = rows;
    return true;
  }

  /** With no ids, only rows that differ among themselves can show that a page came twice. */
  get canTellPagesApart(): boolean {
    return Boolean(this.#idField) || isDistinct(this.#last.map((row) => JSON.stringify(row)));
  }
}

/** Whether two pages without ids hold the same rows, though some of their values have changed between. */
function isSamePage(one: JsonObject[], other: JsonObject[]): boolean {
  if (one.length !== other.length) return false;
  const fields = Object.keys(one[0] ?? {}).filter((field) => !FLEETING.test(field));
  const column = (rows: JsonObject[], field: string) => rows.map((row) => lasting(row[field]));
  const alike = fields.map((field) => {
    const [ours, theirs] = [column(one, field), column(other, field)];
    const tellsRowsApart =
      ours.length > 2 &&
      isDistinct(ours) &&
      ours.some((cell, at) => Number(cell) !== at + Number(ours[0]));
    return {
      tellsRowsApart,
      share: ours.filter((cell, at) => cell === theirs[at]).length / ours.length,
    };
  });
  const telling = alike.filter(({ tellsRowsApart }) => tellsRowsApart);
  if (telling.length > 0)
    return telling.filter(({ share }) => share > 0.6).length * 2 > telling.length;
  return alike.length > 0
    ? alike.every(({ share }) => share > 0.6)
    : JSON.stringify(one) === JSON.stringify(other);
}
