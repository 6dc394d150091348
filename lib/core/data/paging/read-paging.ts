import { isObject, type JsonObject } from '@/lib/core/json/parse-json';

const TOTAL =
  /^(total(count|items|elements|records|rows|results|size|num|hits|entries|value)?|recordstotal|odatacount|numfound|总数)$/;
/** Some services count the whole list by these, and others only the page. */
const COUNT = /^(count|rowcount|resultcount)$/;
const PAGES = /^(totalpages?|pagecount|pages|lastpage)$/;
const HAS_MORE = /^(hasmore|hasnext(page)?|more|istruncated)$/;
const IS_LAST = /^(is)?last(page)?$/;
/** These may speak of something else, such as a search that timed out, so a cursor overrules them. */
const IS_CUT = /^(truncated|incomplete(results)?)$/;
const NEXT =
  /^(next(page)?(cursor|token|url|uri|link|href|offset|after|recordsurl)?|odatanextlink|endcursor|continuation(token)?)$/;
const PREVIOUS = /^(prev(ious)?(page)?(cursor|token|url|link|href)?|hasprev(ious)?(page)?)$/;
/** Some services give these for the next page, and others echo the current one's. */
const MAY_BE_NEXT = /^(cursor|pagetoken|after)$/;
const BESIDE = /meta|pag(e|in)|links|cursor|^(result)?info$/;
const MONEY = /amount|price|cost|subtotal|tax|金额|价/;
const HINTS_AT_MORE = /next|cursor|continu|more|scroll|marker|bookmark|truncat|remaining|下一页/;
/** Text beside a list that can't be the way to its next page. */
const NO_TOKEN =
  /request|trace|etag|kind|object|type|self|context|time|date|status|msg|message|code|version|name|title|sync/;

export interface Paging {
  /** How many rows the service says that there are. */
  total?: number;
  /** What to ask for next, as the service gave it. */
  cursor?: string | number;
  /** It says that more follows, or that nothing does. Undefined if it says neither. */
  hasMore?: boolean;
  /** It says that rows come before these. */
  isLater: boolean;
  /** A field that isn't understood suggests that there is more. */
  hintsAtMore: boolean;
  /** No field could hold a cursor, under any name. */
  hasNoToken: boolean;
  /** A field of the reply by its name, however that is spelled. */
  field(name: string): unknown;
}

export const plainName = (name = '') => name.toLowerCase().replace(/[_@.$[\]-]/g, '');

/** What the objects around a list, and the reply's headers, say about its other pages. The innermost is heard first. */
export function readPaging(
  wrappers: JsonObject[],
  rowCount: number,
  headers: JsonObject = {},
): Paging {
  const own = wrappers.toReversed().flatMap(entriesOf);
  const nested = own.flatMap(([key, value]) =>
    BESIDE.test(key) && isObject(value) ? entriesOf(value) : [],
  );
  const all = [...own, ...nested, ...entriesOf(headers)].filter(
    ([, value]) => value === null || typeof value !== 'object',
  );
  const values = (pattern: RegExp) =>
    all.flatMap(([key, value]) => (pattern.test(key) ? [value] : []));
  const counts = (pattern: RegExp) =>
    values(pattern)
      .filter((value) => /^\d+$/.test(String(value)))
      .map(Number);
  const flag = (pattern: RegExp) =>
    values(pattern)
      .map(String)
      .find((value) => /^(true|false)$/.test(value));
  const cursorIn = (pattern: RegExp) =>
    values(pattern).find((value) => value && value !== true) as Paging['cursor'];

  // Beside a subtotal or a tax, `total` is an invoice's. Beside a currency it may be.
  const isInvoice = own.some(
    ([key, value]) => MONEY.test(key) && !/^total/.test(key) && !isObject(value),
  );
  const mayBeMoney = isInvoice || own.some(([key]) => key === 'currency');
  const totals = [
    ...counts(mayBeMoney ? new RegExp(`(?!total$)${TOTAL.source}`) : TOTAL),
    ...counts(COUNT).filter((count) => count > rowCount),
  ];
  const isLowerBound = values(/relation$/).includes('gte');
  const total = totals.length > 0 ? Math.max(...totals) : undefined;

  const said = flag(HAS_MORE)
    ? flag(HAS_MORE) === 'true'
    : flag(IS_LAST)
      ? flag(IS_LAST) === 'false'
      : undefined;
  const byLink = cursorIn(NEXT) ? true : values(NEXT).length > 0 ? false : undefined;
  const byFlag =
    flag(/^done$/) === 'false' ||
    (flag(/^truncated$/) || (flag(/^done$/) && total !== undefined) ? false : undefined);
  const [pages] = counts(PAGES);
  const unknownCounts = counts(
    /^(?!.*(amount|price|cost|page|account|discount|金额)).*(total|count|总)/,
  );
  const isText = ([key, value]: [string, unknown]) =>
    typeof value === 'string' && /^\S+$/.test(value) && !NO_TOKEN.test(key);
  return {
    total: isLowerBound ? undefined : total,
    cursor: cursorIn(NEXT) ?? cursorIn(MAY_BE_NEXT),
    hasMore:
      values(/^incomplete$/).some(Boolean) ||
      Boolean(headers.nextlink) ||
      flag(IS_CUT) === 'true' ||
      (said ?? byLink ?? byFlag ?? (pages === undefined || pages > 1 ? undefined : false)),
    isLater:
      values(PREVIOUS).some((value) => value && value !== 'false') || flag(/^first$/) === 'false',
    hintsAtMore:
      isLowerBound ||
      (pages ?? 0) > 1 ||
      values(HINTS_AT_MORE).some((value) => value && value !== 'false') ||
      Boolean(cursorIn(MAY_BE_NEXT)) ||
      (!isInvoice && unknownCounts.some((count) => count > rowCount)),
    hasNoToken:
      !all.some(isText) &&
      !own.some(([key, value]) => isObject(value) && /key|token|cursor|last|after/.test(key)),
    field: (name) => all.find(([key]) => key === plainName(name))?.[1],
  };
}

/** `total: {value}` and `next: {href}` count as `totalvalue` and `nexthref`. */
function entriesOf(wrapper: JsonObject): [string, unknown][] {
  return Object.entries(wrapper).flatMap(([name, value]): [string, unknown][] => {
    const key = plainName(name);
    if (!isObject(value) || !/^(total|next|prev(ious)?)$/.test(key)) return [[key, value]];
    return Object.entries(value).map(([inner, one]) => [key + plainName(inner), one]);
  });
}

/** The response headers that speak of pages, under the names that a body would use. */
export function pagingHeaders(headers: Headers): JsonObject {
  const fields: JsonObject = {};
  for (const [name, value] of headers) {
    if (
      /total|count|page|next|cursor|continu|more/.test(name) &&
      !/rate|quota|retry|account/.test(name)
    )
      fields[name.replace(/^x-(wp-|ms-|pagination-|paging-)?/, '')] = value;
  }
  const links = [...(headers.get('link') ?? '').matchAll(/<([^>]*)>[^<]*?\brel="?([^";,]+)/gi)];
  const linked = (relation: RegExp) => links.find(([, , rel = '']) => relation.test(rel))?.[1];
  if (linked(/\b(next|prev|first|last)/i))
    Object.assign(fields, { nextlink: linked(/\bnext\b/i) ?? null, prevlink: linked(/\bprev/i) });
  const [, ofRange] = headers.get('content-range')?.match(/^(?!bytes).*\/(\d+)$/) ?? [];
  return ofRange ? { totalcount: ofRange, ...fields } : fields;
}
