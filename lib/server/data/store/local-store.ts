import { createHash } from 'node:crypto';
import { existsSync, renameSync } from 'node:fs';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import { spool } from '@/lib/server/bytes/read-stream';
import { removeAll, tempPath } from '@/lib/server/bytes/temp-folder';
import { muchLater } from '@/lib/server/runtime/much-later';
import { processWide } from '@/lib/server/runtime/process-wide';

/** Vercel's temporary folder holds 512 MB, of which work in progress needs some. */
const MAX_BYTES = (process.env.VERCEL ? 256 : 2048) * MEGABYTE;
const KEPT_MS = 60 * 60_000;
/** What a file costs besides its content, so that their number is bounded too. */
const FILE_BYTES = 16 * 1024;

/** Each visitor's own files by key, the least recently used first. The conversation has the lasting copy. */
const cache = processWide('data-cache', () => ({
  bytes: 0,
  shares: new Map<
    string,
    { bytes: number; files: Map<string, TempFile & { expiry: NodeJS.Timeout }> }
  >(),
}));

export function findLocal(visitor: string, key: string): TempFile | undefined {
  const files = cache.shares.get(visitor)?.files;
  const file = files?.get(key);
  if (!file) return undefined;
  if (!existsSync(file.path)) return void forget(visitor, key);
  files?.delete(key);
  files?.set(key, file);
  file.expiry.refresh();
  return { path: file.path, size: file.size };
}

/** Takes over a file whose key has been worked out here. Room is made from whoever holds the most. */
export function adopt(visitor: string, { key, size }: StoredObject, from: string) {
  if (findLocal(visitor, key)) return removeAll(from);
  const share = cache.shares.get(visitor) ?? { bytes: 0, files: new Map() };
  const path = tempPath();
  renameSync(from, path);
  cache.shares.set(visitor, share);
  share.files.set(key, { path, size, expiry: muchLater(forget, KEPT_MS, visitor, key) });
  share.bytes += size + FILE_BYTES;
  cache.bytes += size + FILE_BYTES;
  while (cache.bytes > MAX_BYTES) {
    const [largest, { files }] = [...cache.shares].reduce((most, one) =>
      one[1].bytes > most[1].bytes ? one : most,
    );
    forget(largest, files.keys().next().value ?? '');
  }
}

/** Keeps bytes from outside under their own hash, whatever they were said to be. */
export async function keepBytes(
  visitor: string,
  stream: AsyncIterable<Uint8Array> | Uint8Array[],
): Promise<StoredObject> {
  const digest = createHash('sha256');
  async function* hashed() {
    for await (const chunk of stream) {
      digest.update(chunk);
      yield chunk;
    }
  }
  const { path, size } = (await spool(hashed(), -1)) as TempFile;
  const object = { key: digest.digest('hex'), size };
  adopt(visitor, object, path);
  return object;
}

export function forget(visitor: string, key: string) {
  const share = cache.shares.get(visitor);
  const file = share?.files.get(key);
  if (!share || !file) return;
  clearTimeout(file.expiry);
  removeAll(file.path);
  share.files.delete(key);
  share.bytes -= file.size + FILE_BYTES;
  cache.bytes -= file.size + FILE_BYTES;
  if (share.files.size === 0) cache.shares.delete(visitor);
}
