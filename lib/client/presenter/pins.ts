import { deleteDB, openDB } from 'idb';
import { nanoid } from 'nanoid';
import { ownName } from '@/lib/client/account/account';
import { byCreation } from '@/lib/client/conversations/state/branches';
import { titleOf } from '@/lib/client/conversations/state/title-of';
import type { Backup } from '@/lib/client/storage/records';
import { questionFiles } from '@/lib/client/storage/records';
import { storage } from '@/lib/client/storage/storage';
import { kitError } from './kit-error';
import type { Rehearsal, Rehearsals } from './rehearsal';
import { recordedFiles } from './rehearsal';

/** Each is stored as a conversation of one reply is, so it is exported and synced with the history. */
async function listPins() {
  const all = await storage.readAllConversations();
  return all
    .flatMap(({ id, kind, createdAt }) => (kind?.pin ? { id, createdAt, ...kind.pin } : []))
    .sort(byCreation);
}

/** Of two that were made for one prompt, on two devices, the later counts. */
export async function readPins(): Promise<Rehearsals> {
  await moveOlderPins();
  const pins = new Map<string, Rehearsal>();
  for (const { id, prompt, replyId } of await listPins()) {
    const messages = (await storage.readConversation(id))?.messages ?? [];
    const reply = messages.find((one) => one.role === 'assistant');
    const attached = messages.filter((one) => one.role === 'user').flatMap(questionFiles);
    if (reply)
      pins.set(prompt, { replyId, events: reply.events, attached, storedIn: id, pinned: true });
  }
  return pins;
}

/** Writes all of them or none. A prompt given without a recording loses its pin. */
export async function writePins(given: Iterable<readonly [prompt: string, Rehearsal?]>) {
  const pins = new Map(given as Iterable<[string, Rehearsal | undefined]>);
  try {
    const replaced = (await listPins()).filter(({ prompt }) => pins.has(prompt));
    await storage.importConversations(
      await Promise.all([...pins].flatMap(([prompt, pin]) => (pin ? toBackup(prompt, pin) : []))),
    );
    for (const { id } of replaced) await storage.eraseConversation(id);
  } catch (cause) {
    throw kitError('kit-not-stored', { cause });
  }
}

async function toBackup(prompt: string, rehearsal: Rehearsal): Promise<Backup> {
  const [id, branchId, now] = [nanoid(12), nanoid(12), Date.now()];
  const { events, replyId, attached = [] } = rehearsal;
  const place = { conversationId: id, parentId: null, createdAt: now };
  const times = { createdAt: now, activeAt: now, editedAt: now };
  return {
    conversation: {
      id,
      title: titleOf(prompt),
      ...times,
      pinned: 0,
      settings: {},
      branchId,
      kind: { pin: { prompt, replyId } },
    },
    messages: [
      { id: branchId, ...place, role: 'assistant', runs: 1, events },
      ...(attached[0]
        ? [{ id: nanoid(12), ...place, role: 'user' as const, parts: attached }]
        : []),
    ],
    files: await recordedFiles(rehearsal),
  };
}

/** Format 1 of pins was a database of their own. */
async function moveOlderPins() {
  const name = `${ownName()}:pins`;
  if (!(await indexedDB.databases()).some((database) => database.name === name)) return;
  const database = await openDB(name);
  const older: (Rehearsal & { prompt: string })[] = await database
    .getAll('pins')
    .finally(() => database.close());
  await writePins(older.map((pin) => [pin.prompt, pin] as const));
  await deleteDB(name);
}
