import type { AskedPage } from '@/lib/core/data/paging/judge-page';
import { plainName } from '@/lib/core/data/paging/read-paging';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { withoutNull } from '@/lib/core/schema/read-schema';

export type PagingStyle = 'page' | 'offset' | 'cursor';

const STYLES: [PagingStyle, RegExp][] = [
  [
    'cursor',
    /^((next|page|start)?cursor|(page|next|nextpage|continuation|skip)token|startingafter|pageafter|after|marker|sinceid)$/,
  ],
  ['page', /^(page(num(ber)?|no|index)?|current(page)?|页码)$/],
  ['offset', /^((page)?offset|skip|startat|startindex)$/],
];
/** As often as not, these are filters. */
const AMBIGUOUS = /^(after|from|start|sinceid)$/;
/** These take a row's own id, so a reply with no cursor in it proves nothing. */
export const FROM_A_ROW = /^(startingafter|after|marker|sinceid)$/;
const SIZE = /^(limit|perpage|pagesize|size|maxresults|maxitems|top|pagelimit)$/;
const SPEAKS_OF_PAGES = /\bpag(e|es|ing|inat\w+)\b|\b(offset|cursor|skip)\b|分页|页码|每页/i;

export interface Field {
  path: string[];
  schema: FieldSchema;
  required: boolean;
}

/** The arguments by which a tool is asked for one page or another. */
export function pagingFields(schema: FieldSchema, input?: unknown) {
  const fields = fieldsOf(schema);
  const isNumber = (field: Field) => /integer|number/.test(String(field.schema.type));
  const isAmbiguous = ({ path }: Field) => AMBIGUOUS.test(plainName(path.at(-1)));
  const named = (pattern: RegExp) =>
    fields
      .toSorted((a, b) => Number(isAmbiguous(a)) - Number(isAmbiguous(b)))
      .find(
        ({ path, schema }) =>
          pattern.test(plainName(path.at(-1))) &&
          !schema.format?.startsWith('date') &&
          !schema.enum,
      );
  const candidates = STYLES.flatMap(([style, pattern]) => {
    const field =
      named(pattern) ??
      (style === 'offset'
        ? fields.find((one) => isNumber(one) && /^(from|start)$/.test(one.path.join()))
        : undefined);
    // Some call their cursor "page".
    const isCursor =
      field?.schema.type === 'string' && /cursor|token/i.test(field.schema.description ?? '');
    return field ? { ...field, style: isCursor ? 'cursor' : style } : [];
  });
  const isFilter = (field: (typeof candidates)[number]) => {
    const value = valueAt(input, field);
    const looksSo =
      field.style === 'offset' ? Number(value) > 1 : /^\d{4}-\d\d|^1\d{9}$/.test(String(value));
    return isAmbiguous(field) && (looksSo || !candidates.every(isAmbiguous));
  };
  const turners = candidates.filter((field) => !isFilter(field));
  const hasOthers =
    (turners.length === 0 && candidates.length > 0) ||
    fields.some(
      ({ path, schema, required }) =>
        !required &&
        (/^(p|pg)$|paginat|cursor|^skip|offset$/.test(plainName(path.at(-1))) ||
          (/integer|number/.test(String(schema.type)) &&
            SPEAKS_OF_PAGES.test(schema.description ?? ''))),
    );
  return { fields, turners, size: named(SIZE), hasOthers };
}

/** Undefined for a tool that can't page. */
export function askedPage(schema: FieldSchema, input: unknown): AskedPage | undefined {
  const { turners, size, hasOthers } = pagingFields(schema, input);
  if (turners.length === 0 && !size && !hasOthers) return undefined;
  const isLater = turners.some(({ style, ...field }) => {
    const value = valueAt(input, field);
    if (style === 'cursor' || Number.isNaN(Number(value))) return Boolean(value);
    return (
      Number(value) > (firstNumber(field) ?? (style === 'page' || countsFromOne(field) ? 1 : 0))
    );
  });
  const last = turners.at(-1);
  const style = FROM_A_ROW.test(plainName(last?.path.at(-1)))
    ? 'unknown'
    : (last?.style ?? (hasOthers ? 'unknown' : 'limit'));
  return { style, isLater, limit: size && Number(valueAt(input, size) ?? size.schema.default) };
}

/** The number of the first page or row, where the schema gives it. */
export const firstNumber = ({ schema }: Field) =>
  [schema.default, schema.minimum].map(Number).find((number) => number === 0 || number === 1);

export const countsFromOne = ({ path }: Field) => plainName(path.at(-1)) === 'startindex';

export const valueAt = (input: unknown, { path }: Pick<Field, 'path'>) =>
  path.reduce<unknown>((node, key) => Object(node)[key], input);

/** Its parameters, and those of a body or a filter among them. */
function fieldsOf({ properties = {}, required = [] }: FieldSchema, above: string[] = []): Field[] {
  const own = Object.entries(properties).map(([key, schema]) => ({
    path: [...above, key],
    schema: withoutNull(schema),
    required: required.includes(key),
  }));
  if (above.length > 0) return own;
  return [
    ...own.filter(({ schema }) => !schema.properties),
    ...own.flatMap(({ schema, path }) => fieldsOf(schema, path)),
  ];
}

/** With no value, the field is left out. */
export function withValue(
  given: JsonObject,
  { path: [key = '', ...below], ...field }: Field,
  value: unknown,
): JsonObject {
  const { [key]: old, ...others } = given;
  if (below.length > 0) {
    return value === undefined && !isObject(old)
      ? given
      : { ...others, [key]: withValue(Object(old), { ...field, path: below }, value) };
  }
  return value === undefined
    ? others
    : { ...others, [key]: field.schema.type === 'string' ? String(value) : value };
}
