import type { fetchOwn } from '@/lib/client/account/account';
import { refusalOf } from '@/lib/client/reply/read-events';
import { syncError } from '@/lib/core/errors/sync';
import { PART_BYTES } from '@/lib/core/protocol/limits';
import type { Changes, Head, Item } from '@/lib/core/protocol/sync';
import { itemName, jsonBytes, partsOf, toBatches, totalSize } from '@/lib/core/protocol/sync';

/** Long enough for a full request on a slow line. */
const PATIENCE_MS = 120_000;

export type Upload = Omit<Item, 'size'> & { revision: number; blob: Blob };
export type HistoryServer = ReturnType<typeof historyServer>;

/** The routes under /api/history, for any amount at a time. Rejects only with an `AppError`. */
export function historyServer(send: typeof fetchOwn) {
  async function request(path: string, init?: RequestInit): Promise<ArrayBuffer> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await send(`/api/history${path}`, { ...init, signal }).catch(lost);
    if (!response.ok) throw await refusalOf(response);
    return response.arrayBuffer().catch(lost);
  }

  const post = (path: string, body: unknown) =>
    request(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });

  const parse = <T>(json: ArrayBuffer): Promise<T> => new Response(json).json().catch(lost);

  return {
    readChanges: async (after: number) => parse<Changes>(await request(`?after=${after}`)),

    async writeHeads(heads: Head[]): Promise<Head[]> {
      const written: Head[] = [];
      for (const batch of toBatches(heads, jsonBytes)) {
        written.push(...(await parse<Head[]>(await post('', batch))));
      }
      return written;
    },

    async upload(uploads: Upload[]) {
      const all = uploads.flatMap(({ blob, revision, ...item }) =>
        partsOf({ ...item, size: blob.size }).map((part) => ({
          part: { ...part, revision },
          bytes: blob.slice(part.index * PART_BYTES, (part.index + 1) * PART_BYTES),
        })),
      );
      for (const batch of toBatches(all, ({ part }) => part.size)) {
        const list = JSON.stringify(batch.map(({ part }) => part));
        const body = new Blob([list, '\n', ...batch.map(({ bytes }) => bytes)]);
        await request('/upload', { method: 'POST', body });
      }
    },

    /** Resolves with a function that gives the parts of one of `items`. */
    async download(items: Item[]): Promise<(item: Item) => Uint8Array<ArrayBuffer>[]> {
      const found = new Map(items.map((item) => [itemName(item), [] as Uint8Array<ArrayBuffer>[]]));
      for (const batch of toBatches(items.flatMap(partsOf), ({ size }) => size)) {
        const content = await post('/download', batch);
        if (content.byteLength !== totalSize(batch)) lost();
        let start = 0;
        for (const part of batch) {
          found.get(itemName(part))?.push(new Uint8Array(content, start, part.size));
          start += part.size;
        }
      }
      return (item) => found.get(itemName(item)) ?? [];
    },
  };
}

function lost(): never {
  throw syncError('sync-unreachable');
}
