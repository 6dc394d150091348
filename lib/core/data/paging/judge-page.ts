import type { JsonObject } from '@/lib/core/json/parse-json';
import type { Table } from '../table';

import { readPaging } from './read-paging';

/** What a call's own arguments say of the page that it got. */
export interface AskedPage {
  style: 'page' | 'offset' | 'cursor' | 'limit' | 'unknown';
  isLater: boolean;
  limit?: number;
}

/** What is known of a reply besides its body. */
export interface PageFacts {
  asked?: AskedPage;
  headers?: JsonObject;
}

/** Whether a list is all of its source's rows. Where the tool can page, only the service's own word proves that. */
export function judgePage(
  wrappers: JsonObject[],
  rowCount: number,
  { asked, headers }: PageFacts,
): Table['partial'] {
  const { total, hasMore, isLater, hintsAtMore, hasNoToken } = readPaging(
    wrappers,
    rowCount,
    headers,
  );
  if (total !== undefined && total > rowCount) return { total };
  if (total === rowCount && !hasMore) return undefined;
  if (hasMore || isLater || asked?.isLater) return {};
  if (hasMore === false) return undefined;
  if (hintsAtMore) return { unproved: true };
  // Most services leave their cursor out on the last page. One that caps a limit does so at a round number.
  const hasEnded =
    (asked?.style === 'cursor' && wrappers.length > 0 && hasNoToken) ||
    (asked?.style === 'limit' && rowCount < Number(asked.limit) && rowCount % 5 !== 0);
  return !asked || hasEnded || rowCount === 0 ? undefined : { unproved: true };
}
