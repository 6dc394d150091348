import { gunzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { fixture, openTab, seedDatabase, startBrowser } from '@/e2e/support/simulated-browser';
import { unpackRecording } from '@/lib/client/replay/unpack-recording';
import { readBackupFile, writeBackupFile } from './backup-file';
import { FORMAT_VERSION } from './migrate-message';

const FORMATS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);
const json = (format, name) => JSON.parse(fixture(format, name));
const current = json(FORMAT_VERSION, 'database.json');
const [{ id }] = current.conversations;
const whole = { conversation: current.conversations[0], messages: current.messages };

test('format 2 differs from format 1 only in that a question is made of parts', () => {
  const withParts = (_key, value) => {
    if (value?.role !== 'user' || !value.id) return value;
    const { text, ...rest } = value;
    return { ...rest, parts: [{ type: 'text', text }] };
  };
  const older = (name) => JSON.parse(fixture(1, name), withParts);
  expect(json(2, 'database.json')).toEqual(older('database.json'));
  expect(json(2, 'export.json')).toEqual({ ...older('export.json'), version: 2 });
});

test.each(FORMATS)('a format %i database opens whole', async (format) => {
  startBrowser();
  (await seedDatabase(format, json(format, 'database.json'))).close();
  const { storage, thread } = await openTab(id);
  expect(await storage.readConversation(id)).toEqual(whole);
  expect(
    await storage.readPieces(
      id,
      current.pieces.map(({ key }) => key),
    ),
  ).toEqual(current.pieces.map(({ value }) => value));
  expect(thread().damaged).toBe(0);
});

test.each(FORMATS)('a format %i export is read whole', async (format) => {
  const conversations = await readBackupFile(new Blob([fixture(format, 'export.json')]));
  const { file } = await writeBackupFile(conversations);
  expect(JSON.parse(await file.text())).toEqual(json(FORMAT_VERSION, 'export.json'));
});

test.each(FORMATS)('a replay shared in the days of format %i is read whole', async (format) => {
  const packed = fixture(format, 'replay.txt').trim();
  const { title, turns } = JSON.parse(gunzipSync(Buffer.from(packed, 'base64url')));
  expect(turns.map(({ question }) => question)).toContain('Book lunch');
  expect(await unpackRecording(packed)).toMatchObject({ title, turns });
});

test('a reply and a draft that format 1 left in localStorage are taken up', async () => {
  startBrowser();
  const stores = json(1, 'database.json');
  const [reply, ...others] = stores.messages;
  (await seedDatabase(1, { ...stores, messages: [{ ...reply, events: [] }, ...others] })).close();
  localStorage.setItem(`infly-chat:unsaved:${reply.id}`, JSON.stringify(reply));
  localStorage.setItem(`infly-chat:draft:${id}`, 'Half a thought');
  const { storage } = await openTab(id);
  expect(await storage.readConversation(id)).toEqual(whole);
  expect((await import('./drafts')).readDraft(id)).toBe('Half a thought');
});

test('every question of a long history is migrated, and a damaged one is kept as it is', async () => {
  startBrowser();
  const question = (id, text) => ({ id, conversationId: 'c', role: 'user', text });
  const many = Array.from({ length: 450 }, (_, index) => question(`q${index}`, 'Hi'));
  (await seedDatabase(1, { messages: [question('damaged', 7), ...many] })).close();
  const found = [];
  for await (const batch of (await openTab()).storage.readMessageBatches()) found.push(...batch);
  expect(found.filter(({ parts }) => parts?.[0].text === 'Hi')).toHaveLength(450);
  expect(found).toContainEqual(question('damaged', 7));
});

test('an upgrade that runs out of space changes nothing, and the next page does it', async () => {
  startBrowser();
  (await seedDatabase(1, json(1, 'database.json'))).close();
  const { put } = IDBObjectStore.prototype;
  const full = vi
    .spyOn(IDBObjectStore.prototype, 'put')
    .mockImplementationOnce(put)
    .mockImplementation(() => {
      throw new DOMException('Full', 'QuotaExceededError');
    });
  expect((await openTab(id)).storageStatus.getState().failed).toBe(true);
  full.mockRestore();
  expect(await indexedDB.databases()).toEqual([{ name: 'infly-chat', version: 1 }]);
  expect(await (await openTab()).storage.readConversation(id)).toEqual(whole);
});

test('an older tab that holds the database is named, and what it writes meanwhile is kept', async () => {
  startBrowser();
  const stores = json(1, 'database.json');
  const older = await seedDatabase(1, { conversations: stores.conversations });
  const { storage, storageStatus } = await openTab();
  const reading = storage.readConversation(id);
  await vi.waitFor(() => expect(storageStatus.getState().obstacle.code).toBe('history-held'));
  const messages = older.transaction('messages', 'readwrite').objectStore('messages');
  for (const message of stores.messages) messages.put(message);
  older.close();
  expect(await reading).toEqual(whole);
  expect(storageStatus.getState()).toEqual({ open: true, failed: false, overdue: 0 });
});

test('a newer version may take the database over, and this one then says why it can’t save', async () => {
  startBrowser();
  const open = await openTab();
  await open.loadList();
  await new Promise((resolve) =>
    indexedDB.open('infly-chat', 99).addEventListener('success', resolve),
  );
  expect(open.storageStatus.getState().obstacle.code).toBe('history-too-new');

  const later = await openTab(id);
  expect(later.storageStatus.getState().obstacle.code).toBe('history-too-new');
  await expect(later.importFile(new Blob([fixture(1, 'export.json')]))).rejects.toMatchObject({
    code: 'history-too-new',
  });
});

test('an export in a newer format is refused', async () => {
  const file = JSON.stringify({ ...json(2, 'export.json'), version: FORMAT_VERSION + 1 });
  await expect(readBackupFile(new Blob([file]))).rejects.toMatchObject({ code: 'file-too-new' });
});
