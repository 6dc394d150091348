import { fetchOwn } from '@/lib/client/account/account';
import { refusalOf } from '@/lib/client/reply/read-events';
import { findFile, keepFiles } from '@/lib/client/storage/files';
import { heldIn } from '@/lib/client/storage/records';
import { messageError } from '@/lib/core/errors/message';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import { PART_BYTES } from '@/lib/core/protocol/limits';
import { objectsOf } from '@/lib/core/protocol/objects-of';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';

const partUrl = ({ key, size }: StoredObject, part: number) =>
  `/api/data/${key}?size=${size}&part=${part}`;
const partNumbers = (size: number) =>
  Array.from({ length: Math.ceil(size / PART_BYTES) }, (_, part) => part);

async function request(url: string, init?: RequestInit): Promise<Blob> {
  const lost = () => Promise.reject(messageError('connection-lost'));
  const response = await fetchOwn(url, init).catch(lost);
  if (!response.ok) throw await refusalOf(response);
  return response.blob().catch(lost);
}

const loading = new Map<string, Promise<Blob>>();

/** A table's or a document's bytes. Any that this browser lacks are fetched from the server's cache, and kept. */
export function loadObject(conversationId: string, object: StoredObject): Promise<Blob> {
  const { key } = object;
  async function load() {
    const kept = await findFile(conversationId, key);
    if (kept) return kept.blob;
    const parts: Blob[] = [];
    for (const part of partNumbers(object.size)) parts.push(await request(partUrl(object, part)));
    const blob = new Blob(parts);
    await keepFiles(conversationId, [{ key, blob }]);
    return blob;
  }
  const name = `${conversationId} ${key}`;
  const loaded = loading.get(name) ?? load().finally(() => loading.delete(name));
  loading.set(name, loaded);
  return loaded;
}

/** Fetches what these events name and didn't bring along, while the server still has it. */
export function keepObjects(conversationId: string, events: TurnEvent[]) {
  const recent = heldIn(events).filter(
    ({ origin }) => Date.now() - (origin?.time ?? 0) < 24 * 3_600_000,
  );
  for (const object of recent.flatMap(objectsOf))
    loadObject(conversationId, object).catch(() => {});
}

export async function sendInParts(
  key: string,
  blob: Blob,
  signal: AbortSignal,
  onProgress?: (share: number) => void,
) {
  for (const part of partNumbers(blob.size)) {
    const body = blob.slice(part * PART_BYTES, (part + 1) * PART_BYTES);
    await request(partUrl({ key, size: blob.size }, part), { method: 'PUT', body, signal });
    onProgress?.((part * PART_BYTES + body.size) / blob.size);
  }
}
