import { hash } from 'node:crypto';
import type { Paging } from '@/lib/core/data/reading/read-paging';
import { readPaging } from '@/lib/core/data/reading/read-paging';
import { dataError } from '@/lib/core/errors/data';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { withoutNull } from '@/lib/core/schema/read-schema';
import type { Tool } from '@/lib/tools/tool';

type Style = 'page' | 'offset' | 'cursor';

const STYLES: [Style, RegExp][] = [
  ['page', /^(page(num(ber)?|no|index)?|current(page)?|页码)$/],
  ['offset', /^(offset|skip|startat|startindex)$/],
  [
    'cursor',
    /^((next|page|start)?cursor|(page|next|nextpage|continuation)token|startingafter|after|marker)$/,
  ],
];
const SIZE = /^(limit|perpage|pagesize|size|maxresults|top|pagelimit)$/;

export interface Page extends Paging {
  rows: JsonObject[];
  /** Whether the reply holds an empty list. */
  isEmpty: boolean;
}

/** The longest list of records in a reply, and what the reply says of the pages after it. */
export function readPage(value: unknown): Page {
  const lists: { rows: JsonObject[]; wrappers: JsonObject[] }[] = [];
  const visit = (node: unknown, wrappers: JsonObject[]) => {
    if (Array.isArray(node) && node.every(isObject)) lists.push({ rows: node, wrappers });
    if (!isObject(node) || wrappers.length > 6) return;
    for (const child of Object.values(node)) visit(child, [...wrappers, node]);
  };
  visit(value, []);
  const [{ rows, wrappers } = { rows: [], wrappers: [] }] = lists.toSorted(
    (a, b) => b.rows.length - a.rows.length,
  );
  return {
    ...readPaging(wrappers, rows.length),
    rows,
    isEmpty: lists.length > 0 && rows.length === 0,
  };
}

interface Field {
  path: string[];
  schema: FieldSchema;
  required: boolean;
}

/** Writes the arguments for each page of one tool, from its first. */
export class Pager {
  readonly #field: Field;
  readonly #style: Style;
  readonly #base: JsonObject;
  readonly #seen = new Set<string>();
  /** The last page number asked for. Unset while the service has only been left to choose. */
  #page?: number;

  constructor(tool: Tool, given: JsonObject, paging?: { parameter: string; style: Style }) {
    const fields = fieldsOf(tool.spec.schema);
    const named = (pattern: RegExp) => fields.find(({ path }) => pattern.test(plain(path.at(-1))));
    const [style, field] = paging
      ? [
          paging.style,
          fields.find(({ path }) => [path.join('.'), path.at(-1)].includes(paging.parameter)),
        ]
      : (STYLES.map(([name, pattern]) => [name, named(pattern)] as const).find(
          ([, found]) => found,
        ) ?? []);
    if (!style || !field) throw dataError('pages-unknown', { values: { tool: tool.spec.name } });

    this.#field = field;
    // Some call their cursor "page".
    this.#style =
      style === 'page' &&
      !paging &&
      field.schema.type === 'string' &&
      /cursor/i.test(field.schema.description ?? '')
        ? 'cursor'
        : style;
    const size = named(SIZE);
    const largest =
      size?.schema.maximum ??
      Number(size?.schema.description?.match(/max(?:imum)?\D{0,6}(\d+)/i)?.[1]);
    const isUnset =
      size && size.path.reduce<unknown>((node, key) => Object(node)[key], given) === undefined;
    this.#base =
      isUnset && Number(largest) > 0
        ? withValue(given, size, Math.min(Number(largest), 10_000))
        : given;
  }

  /** Where it can, it leaves the service to choose, as pages may be counted from 0 or from 1. */
  first(): JsonObject {
    const { required, schema } = this.#field;
    if (this.#style === 'offset') return this.#at(0);
    if (this.#style === 'cursor' || !required) return this.#at(undefined);
    this.#page = Number(schema.minimum ?? schema.default ?? 1);
    return this.#at(this.#page);
  }

  /** Whether these rows have not come before. */
  isNew(rows: string): boolean {
    const before = this.#seen.size;
    return this.#seen.add(hash('sha1', rows)).size > before;
  }

  next({ cursor, rows }: Page, rowCount: number, wasNew: boolean): JsonObject | undefined {
    if (this.#style === 'page') {
      // Page 1 repeats the service's own first page unless it counts from 0.
      if (!wasNew && this.#page !== 1) return undefined;
      this.#page = (this.#page ?? 0) + 1;
      return this.#at(this.#page);
    }
    if (!wasNew) return undefined;
    if (this.#style === 'offset') return this.#at(rowCount);

    const name = this.#field.path.at(-1) ?? '';
    const inAddress = URL.parse(String(cursor), 'http://localhost')?.searchParams.get(name);
    const lastId = /^(startingafter|after|marker)$/.test(plain(name)) ? rows.at(-1)?.id : undefined;
    const value = inAddress ?? cursor ?? lastId;
    return value === undefined ? undefined : this.#at(value);
  }

  #at(value: unknown): JsonObject {
    return withValue(this.#base, this.#field, value);
  }
}

const plain = (name = '') => name.toLowerCase().replace(/[_$[\]-]/g, '');

/** Its parameters, and those of a body or a filter among them. */
function fieldsOf({ properties = {}, required = [] }: FieldSchema, above: string[] = []): Field[] {
  const own = Object.entries(properties).map(([key, schema]) => ({
    path: [...above, key],
    schema: withoutNull(schema),
    required: required.includes(key),
  }));
  return above.length > 0
    ? own
    : [
        ...own.filter(({ schema }) => !schema.properties),
        ...own.flatMap(({ schema, path }) => fieldsOf(schema, path)),
      ];
}

function withValue(
  given: JsonObject,
  { path: [key = '', ...below], ...field }: Field,
  value: unknown,
): JsonObject {
  const { [key]: old, ...others } = given;
  if (below.length > 0)
    return { ...others, [key]: withValue(Object(old), { ...field, path: below }, value) };
  return value === undefined
    ? others
    : { ...others, [key]: field.schema.type === 'string' ? String(value) : value };
}
