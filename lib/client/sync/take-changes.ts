import type { Erased } from '@/lib/client/storage/history-storage';
import { FORMAT_VERSION, migrateMessage } from '@/lib/client/storage/migrate-message';
import type { Backup, StoredConversation } from '@/lib/client/storage/records';
import { syncError } from '@/lib/core/errors/sync';
import type { Conversation } from '@/lib/core/protocol/stored-records';
import { isReadable } from '@/lib/core/protocol/stored-records';
import { type Head, itemsOf, toBatches, totalSize } from '@/lib/core/protocol/sync';
import { beyond, hasNews, seenIn } from './compare';
import type { Device } from './device';
import type { Mark, Seen } from './ledger';

/** A head that lists only what this browser lacks. */
type Lack = Head & { conversation: Conversation; mark: Mark };

/** Brings the browser's copies of these conversations up to the server's. */
export async function takeChanges(device: Device, marks: Mark[]) {
  const lacks = await Promise.all(
    marks.map(async (mark) => {
      const head = await device.ledger.readHead(mark.id);
      if (head?.conversation)
        return findLack(device, { ...head, conversation: head.conversation, mark });
      // A mark that also says `deletedHere` is of a conversation that Undo has brought back.
      if (head && mark.deletedThere && !mark.deletedHere)
        await takeDelete(device, mark.id, mark.deletedThere);
    }),
  );
  const found = lacks.filter((lack) => lack !== undefined);
  for (const batch of toBatches(found, (lack) => totalSize(itemsOf(lack)))) {
    await download(device, batch);
  }
}

async function findLack({ local }: Device, head: Lack): Promise<Lack | undefined> {
  const { id, conversation, mark } = head;
  const stored = await local.readConversation(id);
  if (!stored) {
    const staysDeleted = mark.deletedHere && beyond(head.messages, mark.deletedHere).length === 0;
    return staysDeleted ? undefined : head;
  }
  const messages = beyond(head.messages, seenIn(stored.messages));
  const held = await Promise.all(head.files.map(({ key }) => local.readFile(id, key)));
  const files = head.files.filter((_, index) => !held[index]);
  if (messages.length + files.length > 0 || hasNews(conversation, stored.conversation)) {
    return { ...head, messages, files, mark: { ...mark, deletedHere: undefined } };
  }
}

async function download(device: Device, lacks: Lack[]) {
  if (lacks.some(({ messages }) => messages.some(({ format }) => format > FORMAT_VERSION))) {
    throw syncError('sync-too-new');
  }
  const partsOf = await device.server.download(lacks.flatMap(itemsOf));
  const marks = await Promise.all(lacks.map(({ id }) => device.ledger.readMark(id)));
  // One that was deleted meanwhile would come back in part.
  const wanted = lacks.filter(({ mark }, index) => mark.token === marks[index]?.token);
  const entries = wanted.map((lack): Backup => {
    const contents = itemsOf(lack).map(partsOf);
    return {
      conversation: lack.conversation,
      messages: lack.messages.map(({ format }, index) =>
        migrateMessage(JSON.parse(decode(contents[index] ?? [])), format),
      ),
      files: lack.files.map(({ key }, index) => ({
        key,
        blob: new Blob(contents[lack.messages.length + index]),
      })),
    };
  });
  await device.local.importConversations(entries);
  device.onImported();
  for (const { mark, conversation } of wanted)
    if (mark.deletedHere) device.onKept(conversation.title);
}

function decode(parts: Uint8Array[]): string {
  const decoder = new TextDecoder();
  return parts.map((part) => decoder.decode(part, { stream: true })).join('');
}

async function takeDelete(device: Device, id: string, seen: Seen) {
  const { local } = device;
  const holdsMore = ({ messages }: StoredConversation) =>
    beyond(seenIn(messages.filter(isReadable)), seen).length > 0;
  const stored = await local.readConversation(id);
  if (!stored) return;
  if (holdsMore(stored) || device.isWriting?.(id)) return device.onKept(stored.conversation.title);

  const erased = await local.eraseConversation(id);
  // A message may have been written since it was read.
  if (erased && holdsMore(erased)) return restore(device, erased);
  device.onErased(id);
}

async function restore({ local, onKept }: Device, erased: Erased) {
  await local.importConversations([erased]);
  await local.writePieces(erased.conversation.id, erased.pieces);
  onKept(erased.conversation.title);
}
