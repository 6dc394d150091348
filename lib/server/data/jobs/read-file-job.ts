import { readFileSync } from 'node:fs';
import type { FilePreview, LeftOutRow } from '@/lib/core/protocol/file-preview';
import { previewFile } from '../files/preview-file';
import type { GivenFile } from '../files/read-file';
import { readFile } from '../files/read-file';
import type { Reading } from './reading';
import { storeAll } from './reading';

/** More than any model is shown of a document unasked. */
const START_CHARACTERS = 24_000;

export interface StoredReading extends Reading {
  preview: FilePreview;
  /** How each document begins, as the model would read it. */
  starts: string[];
}

export async function readFileJob(
  { path, ...file }: Omit<GivenFile, 'bytes'> & { path: string },
  folder: string,
): Promise<StoredReading> {
  const reading = await readFile({ ...file, bytes: readFileSync(path) });
  const tables = reading.tables.map((table) => ({
    ...table,
    leftOut: describeLeftOut(table.leftOut),
  }));
  const starts = reading.documents.map(({ pages, paged }) =>
    pages
      .map((page, at) => (paged ? `[Page ${at + 1}]\n${page}` : page))
      .join('\n')
      .slice(0, START_CHARACTERS),
  );
  return {
    ...(await storeAll(tables, reading.documents, folder)),
    preview: previewFile(reading),
    starts,
  };
}

/** Titles and notes come first and whole, as they hold units and rules. The description is cut from its end. */
function describeLeftOut(rows: LeftOutRow[]): string | undefined {
  if (rows.length === 0) return undefined;
  const rank = ({ reason }: LeftOutRow) =>
    ['title', 'note', 'header', 'chosen', 'total', 'heading'].indexOf(reason);
  const lines = rows
    .toSorted((a, b) => rank(a) - rank(b))
    .slice(0, 40)
    .map(({ reason, text }) => `${reason === 'chosen' ? 'by the user' : reason}: ${text}`);
  return `${rows.length} lines are not among its rows (${[...new Set(lines)].join('; ')}).`;
}
