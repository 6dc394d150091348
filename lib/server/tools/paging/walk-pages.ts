import { plainName } from '@/lib/core/data/paging/read-paging';
import { AppError } from '@/lib/core/errors/app-error';
import type { JsonObject } from '@/lib/core/json/parse-json';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { PagingStyle } from '@/lib/core/schema/paging-fields';
import {
  countsFromOne,
  type Field,
  FROM_A_ROW,
  firstNumber,
  pagingFields,
  valueAt,
  withValue,
} from '@/lib/core/schema/paging-fields';
import type { GatheredRows } from './gathered-rows';
import type { Page } from './read-page';

export interface Walk {
  schema: FieldSchema;
  given: JsonObject;
  named?: { parameter: string; style: PagingStyle };
  rows: GatheredRows;
  /** Fetches a page and adds its rows. `isRepeat` says that it was the page before, over again. */
  fetch(input: JsonObject, nextQuery?: string): Promise<Page & { isRepeat: boolean }>;
}

type Fetched = Awaited<ReturnType<Walk['fetch']>>;
type Turner = Field & { style: PagingStyle };

/** Fetches a tool's pages from its first. Resolves with whether the service showed that they have ended. */
export async function walkPages({ schema, given, named, rows, fetch }: Walk): Promise<boolean> {
  const { turners, size, fields } = pagingFields(schema, given);
  const chosen =
    named &&
    (fields.find(({ path }) => [path.join('.'), path.at(-1)].includes(named.parameter)) ?? {
      path: named.parameter.split('.'),
      schema: {},
      required: false,
    });
  const all: Turner[] = chosen ? [{ ...chosen, style: named.style }] : turners;
  const numbered = all.find(({ style }) => style !== 'cursor');
  const base = all.reduce(
    // "Since this id" is part of what was asked.
    (input, field) =>
      plainName(field.path.at(-1)) === 'sinceid' ? input : withValue(input, field, undefined),
    withLargestSize(given, size),
  );
  const at = (field: Field, value: unknown) => fetch(withValue(base, field, value));

  let number = numbered && startOf(numbered);
  // A required page with no minimum may count from 0, which a service that counts from 1 may refuse.
  const isProbe = numbered?.style === 'page' && number === 0 && firstNumber(numbered) === undefined;
  let page = await (numbered ? at(numbered, number) : fetch(base)).catch((error) =>
    isProbe && error instanceof AppError ? undefined : Promise.reject(error),
  );
  if (!page || (isProbe && page.rows.length === 0)) {
    number = 1;
    page = await at(numbered as Turner, number);
  }

  const followed = new Set<unknown>();
  for (;;) {
    if (
      page.hasMore === false &&
      !(page.total && page.total > rows.all.length && numbered && followed.size === 0)
    )
      return true;
    const cursor = all
      .map((field) => ({ field, value: cursorFor(field, page as Fetched) }))
      .find(({ value }) => value !== undefined);
    const next = page.nextQuery ?? cursor?.value;
    if (next === undefined) break;
    if (followed.has(next)) return page.rows.length === 0;
    followed.add(next);
    page = await (page.nextQuery || !cursor
      ? fetch(base, page.nextQuery)
      : at(cursor.field, cursor.value));
  }
  if (followed.size > 0) return !page.hasMore;
  if (numbered) return walkNumbers(numbered, number, page, rows, (value) => at(numbered, value));
  if (page.hasMore || page.hintsAtMore) return false;
  return (
    page.rows.length === 0 || page.total === page.rows.length || (all.length > 0 && page.hasNoToken)
  );
}

/** Where it can, it leaves the service to choose, as pages may be counted from 0 or from 1. */
function startOf(field: Turner): number | undefined {
  const isLeftOut =
    field.style === 'page' || field.schema.type === 'string' || countsFromOne(field);
  if (isLeftOut && !field.required) return undefined;
  return firstNumber(field) ?? 0;
}

/** A total may grow or be capped, so these go on until a page is empty or says that it is the last. */
async function walkNumbers(
  field: Turner,
  start: number | undefined,
  first: Fetched,
  rows: GatheredRows,
  at: (value: number) => Promise<Fetched>,
) {
  const echoed = Number(first.field(field.path.at(-1) ?? '') ?? Number.NaN);
  const known = firstNumber(field) ?? (echoed === 0 || echoed === 1 ? echoed : undefined);
  let number = start || (known ?? (countsFromOne(field) ? 1 : 0));
  let isSure = true;
  for (let page = first; page.rows.length > 0; ) {
    const hasAll =
      rows.all.length >= (page.total ?? Infinity) || page.rows.length < first.rows.length;
    number += field.style === 'page' ? 1 : page.rows.length;
    // Some services answer a page past the end with an error, or with the last one again.
    const next = await at(number).catch((error) =>
      hasAll && /^(400|404|416|422)$/.test(error.problem?.httpStatus)
        ? undefined
        : Promise.reject(error),
    );
    if (!next || next.hasMore === false) return isSure;
    if (next.isRepeat) {
      // Page 1 repeats the first one unless the service counts from 0.
      if (field.style !== 'page' || number !== 1) return hasAll && isSure;
      isSure = rows.canTellPagesApart;
    }
    page = next;
  }
  return isSure;
}

/** A numbered parameter takes only a token that the service hands out under its name. */
function cursorFor(field: Turner, page: Page): unknown {
  const name = field.path.at(-1) ?? '';
  const own = page.field(name) || undefined;
  if (field.style !== 'cursor')
    return typeof own === 'string' && !/^\d+$/.test(own) ? own : undefined;

  const link =
    /^(https?:\/)?\//.test(String(page.cursor)) && String(page.cursor).includes('?')
      ? URL.parse(String(page.cursor), 'http://localhost')
      : undefined;
  const given = link ? link.searchParams.get(name) : page.cursor;
  const last = page.rows.at(-1);
  const lastId = FROM_A_ROW.test(plainName(name)) ? last?.id : undefined;
  return given ?? own ?? (last?.[name] || lastId || undefined);
}

function withLargestSize(given: JsonObject, size?: Field): JsonObject {
  const largest = Number(
    size?.schema.maximum ?? size?.schema.description?.match(/max(?:imum)?\D{0,6}(\d+)/i)?.[1],
  );
  return size && valueAt(given, size) === undefined && largest > 0
    ? withValue(given, size, Math.min(largest, 10_000))
    : given;
}
