import { expect, test } from 'vitest';
import { openTab, startBrowser } from '@/e2e/support/simulated-browser';

test('two tabs that change one conversation keep each other’s changes, and their own branch', async () => {
  startBrowser();
  const first = await openTab();
  const id = await first.ask('Hi');
  const second = await openTab(id);
  await first.editConversation(first.thread().conversation, { title: 'Renamed' });
  await first.ask('From the first');
  await second.editConversation(second.thread().conversation, { pinned: 1 });
  await second.ask('From the second');
  await first.loadThread(id);
  expect(first.thread().conversation).toMatchObject({ title: 'Renamed', pinned: 1 });
  expect(first.thread().messages).toHaveLength(6);
  expect(first.shown()[2]).toBe('From the first');
});

test('deleting leaves nothing, even if a reply is saved late, and Undo brings everything back', async () => {
  startBrowser();
  const tab = await openTab();
  const { storage } = tab;
  const id = await tab.ask('Hi');
  await storage.writePieces(id, { key: 'piece' });
  const { record } = tab.branch()[1];
  const everything = async () => {
    const batches = [];
    for await (const batch of storage.readMessageBatches()) batches.push(batch);
    return [await storage.readAllConversations(), batches, await storage.readPieces(id, ['key'])];
  };
  const before = await everything();
  await tab.deleteConversation(id);
  await storage.writeReply(record);
  expect(await everything()).toEqual([[], [], [undefined]]);
  await tab.undoDelete();
  expect(await everything()).toEqual(before);
});

test('the list has pinned conversations first, then the newest, up to its limit', async () => {
  startBrowser();
  const { storage } = await openTab();
  for (const [activeAt, id] of ['pinned', 'old', 'new'].entries()) {
    const conversation = { id, title: id, activeAt, pinned: Number(id === 'pinned'), settings: {} };
    await storage.writeConversation({ conversation, messages: [] });
  }
  expect((await storage.readConversations(2)).map(({ id }) => id)).toEqual(['pinned', 'new']);
});
