import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import type { Document } from '@/lib/core/data/table';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { readFrom } from '../documents/read-from';
import { searchDocument } from '../documents/search-document';

const PASSAGE_BUDGET = 1800;

export interface DocumentRequest {
  query?: string;
  page?: number;
  passage?: number;
}

/** A document is usually searched several times running, and its index is slow to build. */
let last: { path: string; document: Document } | undefined;

export function documentJob({ path, query, ...from }: DocumentRequest & { path: string }) {
  if (last?.path !== path) {
    last = {
      path,
      document: JSON.parse(
        gunzipSync(readFileSync(path), { maxOutputLength: 256 * MEGABYTE }).toString(),
      ),
    };
  }
  return query
    ? searchDocument(last.document, query, PASSAGE_BUDGET)
    : readFrom(last.document, from, PASSAGE_BUDGET);
}
