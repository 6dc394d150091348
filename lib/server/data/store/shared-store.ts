import { createReadStream } from 'node:fs';
import { dataError } from '@/lib/core/errors/data';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import { MEGABYTE, PART_BYTES } from '@/lib/core/protocol/limits';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import { readBytes } from '@/lib/server/bytes/read-stream';
import { getConfig } from '@/lib/server/config/config';
import { sharedState } from '@/lib/server/state/shared-state';
import { findLocal, keepBytes } from './local-store';

const KEPT_MS = 60 * 60_000;
/** What one visitor may put in Redis in that time. */
const SHARE_BYTES = 256 * MEGABYTE;

/** Holds the size, once every part is there. */
const wholeKey = (visitor: string, key: string) => `data:${visitor}:${key}`;
const partKey = (visitor: string, key: string, index: number) =>
  `${wholeKey(visitor, key)}:${index}`;
const partCount = (size: number) => Math.ceil(size / PART_BYTES);

export const sharesData = () => Boolean(getConfig().REDIS_URL);

/** Parts come in order. They are checked against their key when they are put together. */
export async function sharePart(
  visitor: string,
  { key, size }: StoredObject,
  index: number,
  bytes: Buffer,
) {
  const state = await sharedState();
  const { value } = await state.add(`data-bytes:${visitor}`, bytes.length, KEPT_MS);
  if (value > SHARE_BYTES)
    throw dataError('data-share-full', { values: { megabytes: SHARE_BYTES / MEGABYTE } });
  await state.set(partKey(visitor, key, index), bytes.toString('base64'), KEPT_MS + 5 * 60_000);
  if (index === partCount(size) - 1) await state.set(wholeKey(visitor, key), String(size), KEPT_MS);
}

/** Lets every instance see one of this instance's files. Resolves with whether they now can. */
export async function share(visitor: string, key: string): Promise<boolean> {
  const file = sharesData() && findLocal(visitor, key);
  if (!file) return false;
  try {
    for (let index = 0; index < partCount(file.size); index++) {
      await sharePart(visitor, { key, size: file.size }, index, await readPart(file, index));
    }
    return true;
  } catch {
    return false;
  }
}

const readPart = ({ path }: TempFile, index: number) =>
  readBytes(
    createReadStream(path, { start: index * PART_BYTES, end: (index + 1) * PART_BYTES - 1 }),
  );

/** While Redis is down, it has nothing. */
async function getShared(...keys: string[]) {
  return sharesData() && keys.length > 0 ? (await sharedState()).get(...keys).catch(() => []) : [];
}

/** Those of `keys` that neither this instance nor Redis has. */
export async function lacking(visitor: string, keys: string[]): Promise<Set<string>> {
  const absent = keys.filter((key) => !findLocal(visitor, key));
  const sizes = await getShared(...absent.map((key) => wholeKey(visitor, key)));
  return new Set(absent.filter((_, at) => !sizes[at]));
}

export async function findPart(
  visitor: string,
  key: string,
  index: number,
): Promise<Buffer | undefined> {
  const file = findLocal(visitor, key);
  if (file) return readPart(file, index);
  const [part] = await getShared(partKey(visitor, key, index));
  return part ? Buffer.from(part, 'base64') : undefined;
}

/** A file on this instance's disk, fetched from Redis if need be. */
export async function findStored(visitor: string, key: string): Promise<TempFile | undefined> {
  const [size] = findLocal(visitor, key) ? [] : await getShared(wholeKey(visitor, key));
  async function* parts() {
    for (let index = 0; index < partCount(Number(size)); index++)
      yield (await findPart(visitor, key, index)) ?? Buffer.alloc(0);
  }
  // Parts that are not what their key says are forgotten, so that the page is asked for them again.
  if (size && (await keepBytes(visitor, parts())).key !== key)
    await (await sharedState()).take(wholeKey(visitor, key)).catch(() => {});
  return findLocal(visitor, key);
}
