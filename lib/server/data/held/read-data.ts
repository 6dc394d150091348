import { renameSync } from 'node:fs';
import { extname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { dataError } from '@/lib/core/errors/data';
import { fileError } from '@/lib/core/errors/file';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { objectsOf } from '@/lib/core/protocol/objects-of';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import { removedLater } from '@/lib/server/bytes/read-stream';
import { removeAll, tempPath } from '@/lib/server/bytes/temp-folder';
import type { Source } from '@/lib/server/bytes/unparsed';
import { sizeOf, Unparsed } from '@/lib/server/bytes/unparsed';
import { getConfig } from '@/lib/server/config/config';
import { runJob } from '@/lib/server/jobs/run-job';
import { processWide } from '@/lib/server/runtime/process-wide';
import { MAX_READ_SECONDS } from '../files/common/limits';
import type { GivenFile } from '../files/read-file';
import type { LoadedRows, loadRowsJob } from '../jobs/load-rows-job';
import type { readFileJob, StoredReading } from '../jobs/read-file-job';
import type { ResultOptions, ResultReading, readResultJob } from '../jobs/read-result-job';
import type { Reading } from '../jobs/reading';
import { adopt, findLocal } from '../store/local-store';
import { findStored } from '../store/shared-store';

const RESULT_SECONDS = 60;

/** What has been read before, for a client that sends it again with no record of its tables. */
const readings = processWide(
  'readings',
  () =>
    new LRUCache<string, Reading>({
      maxSize: 32 * MEGABYTE,
      sizeCalculation: (reading) => JSON.stringify(reading).length,
    }),
);

export function recall<Read extends Reading>(visitor: string, name: string): Read | undefined {
  const reading = readings.get(`${visitor} ${name}`) as Read | undefined;
  return reading && objectsOf({ stored: reading }).every(({ key }) => findLocal(visitor, key))
    ? reading
    : undefined;
}

export function memorize(visitor: string, name: string, reading: Reading) {
  readings.set(`${visitor} ${name}`, reading);
}

/** Takes over what a job left in its folder. */
export function collectReading<Read extends Reading & { json?: TempFile }>(
  visitor: string,
  reading: Read,
  folder: string,
): Read {
  for (const object of objectsOf({ stored: reading }))
    adopt(visitor, object, join(/* turbopackIgnore: true */ folder, object.key));
  return reading.json?.path.startsWith(folder)
    ? { ...reading, json: takeOut(reading.json) }
    : reading;
}

export function takeOut({ path, size }: TempFile): TempFile {
  const kept = removedLater(tempPath());
  renameSync(path, kept);
  return { path: kept, size };
}

export async function readResult(
  visitor: string,
  value: unknown,
  options: ResultOptions,
  signal?: AbortSignal,
): Promise<ResultReading> {
  const source: Source =
    value instanceof Unparsed
      ? value.source
      : { text: JSON.stringify(value ?? null), isOurs: true };
  const reading = await runJob<typeof readResultJob>(
    'result',
    { ...options, source, secrets: getConfig().tools.secrets },
    {
      visitor,
      bytes: sizeOf(source),
      seconds: RESULT_SECONDS,
      signal,
      tooMuch: () => dataError('result-too-complex'),
      collect: (read, folder) => collectReading(visitor, read, folder),
    },
  );
  if ('path' in source && reading.json?.path !== source.path) removeAll(source.path);
  return reading;
}

export function loadRows(
  visitor: string,
  rows: LoadedRows,
  signal: AbortSignal,
): Promise<ResultReading> {
  return runJob<typeof loadRowsJob>('rows', rows, {
    visitor,
    seconds: RESULT_SECONDS,
    signal,
    tooMuch: () => dataError('result-too-complex'),
    collect: (read, folder) => collectReading(visitor, read, folder),
  });
}

/** Reads a file that the visitor has sent. Undefined if the server doesn't have it. */
export async function readStoredFile(
  visitor: string,
  key: string,
  file: Omit<GivenFile, 'bytes'>,
  signal?: AbortSignal,
) {
  const memo = `${key} ${extname(file.name) || file.mediaType}`;
  const known = recall<StoredReading>(visitor, memo);
  const stored = known ? undefined : await findStored(visitor, key);
  if (!stored) return known;
  const reading = await runJob<typeof readFileJob>(
    'file',
    { ...file, path: stored.path },
    {
      visitor,
      // A workbook unpacks to ten times its size.
      bytes: stored.size * (/xlsx|docx/i.test(file.name) ? 10 : 1),
      seconds: MAX_READ_SECONDS,
      signal,
      tooMuch: () => fileError('attachment-too-complex'),
      collect: (read, folder) => collectReading(visitor, read, folder),
    },
  );
  memorize(visitor, memo, reading);
  return reading;
}
