import { mergeImported } from '@/lib/client/storage/merge-imported';
import { FORMAT_VERSION } from '@/lib/client/storage/migrate-message';
import { fileKeys, progressOf, type StoredConversation } from '@/lib/client/storage/records';
import { AppError } from '@/lib/core/errors/app-error';
import { syncError } from '@/lib/core/errors/sync';
import { isReadable } from '@/lib/core/protocol/stored-records';
import { type Head, head as headSchema, messageKey } from '@/lib/core/protocol/sync';
import { beyond, hasNews } from './compare';
import type { Device } from './device';
import type { Upload } from './history-server';
import type { Mark } from './ledger';

interface Change {
  mark: Mark;
  /** None if the server has it all. */
  head?: Head;
  /** The head that it replaces. */
  base?: Head;
  uploads?: Upload[];
}

/**
 * Brings the server's copies of these conversations up to the browser's, and unmarks them. Resolves
 * with the reason if some were held back, which must not stop the others.
 */
export async function sendChanges(device: Device, marks: Mark[]): Promise<AppError | undefined> {
  const planned = await Promise.all(marks.map((mark) => planChange(device, mark)));
  const changes = planned.filter((one): one is Change => !(one instanceof AppError));
  const needsRoom = ({ head }: Change) => Boolean(head?.conversation);
  const others = changes.filter((change) => !needsRoom(change));
  await send(device, others);
  if (others.some(({ head }) => head)) refusals.delete(device);
  const full = await sendWhatFits(device, changes.filter(needsRoom));
  return full ?? planned.find((one) => one instanceof AppError);
}

const RETRY_FULL_MS = 15 * 60_000;

/** The smallest change that the server had no room for. None so large is sent again for a while. */
const refusals = new WeakMap<Device, { bytes: number; until: number; error: AppError }>();

const bytesOf = ({ uploads = [] }: Change) => uploads.reduce((sum, { blob }) => sum + blob.size, 0);

async function sendWhatFits(device: Device, changes: Change[]): Promise<AppError | undefined> {
  const refusal = refusals.get(device);
  const limit = refusal && Date.now() < refusal.until ? refusal.bytes : Infinity;
  const tried = changes.filter((change) => bytesOf(change) < limit);
  try {
    await send(device, tried);
    return tried.length < changes.length ? refusal?.error : undefined;
  } catch (error) {
    if (!(error instanceof AppError && error.code === 'sync-full')) throw error;
    // Writing the heads as they were frees the room that the refused parts have taken.
    await device.ledger.putHeads(
      await device.server.writeHeads(tried.flatMap(({ base }) => base ?? [])),
      'written',
    );
    const bySize = tried.toSorted((a, b) => bytesOf(a) - bytesOf(b));
    if (bySize.length === 1) {
      refusals.set(device, {
        bytes: bytesOf(bySize[0] as Change),
        until: Date.now() + RETRY_FULL_MS,
        error,
      });
      return error;
    }
    let full = tried.length < changes.length ? error : undefined;
    for (const { mark } of bySize) full = (await sendChanges(device, [mark])) ?? full;
    return full;
  }
}

async function send({ server, ledger }: Device, changes: Change[]) {
  await server.upload(changes.flatMap(({ uploads }) => uploads ?? []));
  const written = await server.writeHeads(changes.flatMap(({ head }) => head ?? []));
  await ledger.putHeads(written, 'written');
  await ledger.unmark(changes.map(({ mark }) => mark));
}

async function planChange(device: Device, mark: Mark): Promise<Change | AppError> {
  const { id, deletedHere } = mark;
  const [known, stored] = await Promise.all([
    device.ledger.readHead(id),
    device.local.readConversation(id),
  ]);
  const empty = { id, revision: known?.revision ?? 0, conversation: null, messages: [], files: [] };
  const base: Head = known ?? empty;
  if (!stored) {
    const mayDelete = deletedHere && beyond(base.messages, deletedHere).length === 0;
    return { mark, head: mayDelete ? empty : undefined };
  }

  const { head, uploads } = await addNews(device, base, stored);
  // After Undo it is written in any case, so that a delete that is still on its way is refused.
  if (uploads.length === 0 && !hasNews(stored.conversation, base.conversation) && !deletedHere) {
    return { mark };
  }
  if (headSchema.safeParse(head).success) return { mark, head, base, uploads };
  return syncError('sync-unfit', { values: { title: stored.conversation.title.slice(0, 80) } });
}

async function addNews({ local }: Device, base: Head, stored: StoredConversation) {
  const readable = stored.messages.filter(isReadable);
  const all = readable.map((record) => ({ id: record.id, progress: progressOf(record), record }));
  const messages = new Map(base.messages.map((message) => [message.id, message]));
  const files = [...base.files];
  const uploads: Upload[] = [];
  const upload = (key: string, blob: Blob) =>
    uploads.push({ conversationId: base.id, revision: base.revision, key, blob });

  for (const { record, ...seen } of beyond(all, base.messages)) {
    // The turn's id isn't synced: only the browser that began a turn resumes it.
    const blob = new Blob([JSON.stringify({ ...record, resume: undefined })]);
    messages.set(seen.id, { ...seen, format: FORMAT_VERSION, size: blob.size });
    upload(messageKey(seen), blob);
  }
  for (const key of fileKeys(readable)) {
    if (files.some((file) => file.key === key)) continue;
    const file = await local.readFile(base.id, key);
    if (!file) continue;
    files.push({ key, size: file.blob.size });
    upload(key, file.blob);
  }
  const { conversation } = mergeImported(
    { ...stored, messages: [] },
    base.conversation ?? undefined,
    [],
  );
  return { head: { ...base, conversation, messages: [...messages.values()], files }, uploads };
}
