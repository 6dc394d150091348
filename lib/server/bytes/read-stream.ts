import { open } from 'node:fs/promises';
import { MEGABYTE } from '@/lib/core/protocol/limits';
import { muchLater } from '@/lib/server/runtime/much-later';
import { removeAll, tempPath } from './temp-folder';

/** More than this is neither held in the server's memory nor parsed on its thread. */
export const SMALL_BYTES = 256 * 1024;
/** No turn lasts longer, so nothing can still need a temporary file by then. */
const KEPT_MS = 6 * 60_000;

export interface TempFile {
  path: string;
  size: number;
}

type Chunks = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Throws as soon as the stream is past `limit`. */
export async function* limited(
  stream: Chunks | null,
  limit: number,
  tooLarge: (limit: number) => Error,
) {
  let size = 0;
  for await (const chunk of stream ?? []) {
    size += chunk.length;
    if (size > limit) throw tooLarge(limit);
    yield chunk;
  }
}

export async function readBytes(stream: Chunks): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of stream) chunks.push(chunk);
  return Buffer.concat(chunks);
}

/** The bytes if they are few, and otherwise a file that holds them. */
export async function spool(stream: Chunks, small = SMALL_BYTES): Promise<Buffer | TempFile> {
  let held: Uint8Array[] = [];
  let [size, written] = [0, 0];
  let file: (TempFile & { handle: Awaited<ReturnType<typeof open>> }) | undefined;
  async function flush() {
    const path = file?.path ?? removedLater(tempPath());
    file ??= { path, size: 0, handle: await open(path, 'w') };
    await file.handle.appendFile(Buffer.concat(held));
    [held, written] = [[], size];
  }
  try {
    for await (const chunk of stream) {
      held.push(chunk);
      size += chunk.length;
      if (size > small && size - written > MEGABYTE) await flush();
    }
    if (!file && size <= small) return Buffer.concat(held);
    await flush();
    return { path: file?.path ?? '', size };
  } catch (error) {
    if (file) removeAll(file.path);
    throw error;
  } finally {
    await file?.handle.close();
  }
}

/** For a file whose reader may never come. */
export function removedLater(path: string): string {
  muchLater(removeAll, KEPT_MS, path);
  return path;
}
