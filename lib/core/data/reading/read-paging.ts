import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import type { Table } from '../table';

const TOTAL =
  /^(total(count|items|elements|records|rows|results|size|num|hits|entries)?|recordstotal|count|rowcount|odatacount|总数)$/;
const PAGES = /^(totalpages?|pagecount|pages|lastpage)$/;
const HAS_MORE = /^(hasmore|hasnext(page)?|more|truncated)$/;
const NEXT =
  /^(next(page)?(cursor|token|url|link|offset)?|odatanextlink|endcursor|continuationtoken)$/;
/** Some services give these for the next page, and others echo the current one's. */
const MAY_BE_NEXT = /^(cursor|pagetoken|after)$/;
const BESIDE = /^(meta(data)?|pagination|paging|page(info)?|links|responsemetadata|cursors)$/;
const AMOUNT = /amount|price|cost|sum|value|total|金额|价/i;

export interface Paging {
  partial?: Table['partial'];
  /** What to ask for next, as the service gave it. */
  cursor?: string | number;
  /** The service says that nothing follows. */
  isLast: boolean;
}

/** What the objects around a list say about its other pages. The innermost is heard first. */
export function readPaging(wrappers: JsonObject[], rowCount: number): Paging {
  const own = wrappers.toReversed().flatMap(entriesOf);
  const fields = own.flatMap(([key, value]) =>
    BESIDE.test(key) && isObject(value) ? entriesOf(value) : [],
  );
  const all = [...own, ...fields];
  const find = (pattern: RegExp, fits: (value: unknown) => boolean) =>
    all.find(([key, value]) => pattern.test(key) && fits(value))?.[1];
  const isCount = (value: unknown) => /^\d+$/.test(String(value));

  // Beside a subtotal or a currency, `total` is an invoice's and no count of rows.
  const isInvoice = own.some(
    ([key]) => key === 'currency' || (AMOUNT.test(key) && !/^total|recordstotal/.test(key)),
  );
  const counted = isInvoice ? undefined : find(TOTAL, isCount);
  const total = counted === undefined ? undefined : Number(counted);
  const hasMore = find(/^incomplete$/, Boolean)
    ? true
    : find(HAS_MORE, (value) => typeof value === 'boolean');
  const isCursor = (value: unknown) =>
    ['string', 'number'].includes(typeof value) && Boolean(value);
  const cursor = (find(NEXT, isCursor) ?? find(MAY_BE_NEXT, isCursor)) as Paging['cursor'];

  const isPartial =
    total === undefined || total < rowCount
      ? (hasMore ?? (cursor !== undefined || Number(find(PAGES, isCount)) > 1))
      : total > rowCount || hasMore === true;
  const knownTotal = total !== undefined && total > rowCount ? total : undefined;
  const endsCursor = !find(NEXT, isCursor) && all.some(([key]) => NEXT.test(key));
  return {
    partial: isPartial ? { total: knownTotal } : undefined,
    cursor,
    isLast: hasMore === false || endsCursor,
  };
}

function entriesOf(wrapper: JsonObject): [string, unknown][] {
  return Object.entries(wrapper).map(([key, value]) => [
    key.toLowerCase().replace(/[_@.-]/g, ''),
    value,
  ]);
}
