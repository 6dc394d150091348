import { expect, test } from 'vitest';
import { fixture, openTab, startBrowser } from '@/e2e/support/simulated-browser';
import { withEdit } from '@/lib/client/storage/edits';

const exported = JSON.parse(fixture(2, 'export.json'));
const [sample] = exported.conversations;
const { conversation, messages } = sample;

/** Imports the entries one after the other. Resolves with the last one's counts and the result. */
async function importAll(...entries) {
  startBrowser();
  const tab = await openTab();
  let counts = {};
  for (const entry of entries) {
    counts = await tab.importFile(
      new Blob([JSON.stringify({ ...exported, conversations: [entry] })]),
    );
  }
  const stored = await tab.storage.readConversation(conversation.id);
  return { counts, stored: { ...stored, messages: stored.messages.sort(tab.byCreation) } };
}

test('importing twice adds nothing', async () => {
  expect(await importAll(sample, sample)).toEqual({
    counts: { added: 0, updated: 0, unchanged: 1 },
    stored: sample,
  });
});

test('a later file adds its messages and finishes a reply, and an earlier one takes nothing away', async () => {
  const earlier = {
    conversation,
    messages: [messages[0], { ...messages[1], events: messages[1].events.slice(0, 3) }],
  };
  expect(await importAll(earlier, sample)).toMatchObject({
    counts: { updated: 1 },
    stored: sample,
  });
  expect(await importAll(sample, earlier)).toMatchObject({
    counts: { unchanged: 1 },
    stored: sample,
  });
});

test('the title comes from the copy edited last, and the branch from the one used last', async () => {
  const edit = { title: 'Renamed', editedAt: conversation.editedAt + 1 };
  const use = { branchId: messages[1].id, activeAt: conversation.activeAt + 1 };
  const copies = [edit, use].map((patch) => ({
    messages,
    conversation: { ...conversation, ...patch },
  }));
  for (const order of [copies, copies.toReversed()]) {
    const { editedAt, editTimes, ...merged } = (await importAll(...order)).stored.conversation;
    expect(merged).toEqual({ ...conversation, ...edit, ...use, editedAt: undefined });
    expect(editTimes?.title ?? editedAt).toBe(edit.editedAt);
  }
});

test('a file mends a message that is damaged here', async () => {
  startBrowser();
  const tab = await openTab();
  await tab.storage.writeConversation({
    conversation,
    messages: [{ ...messages[0], parts: [null] }],
  });
  await tab.loadThread(conversation.id);
  expect(tab.getThread(conversation.id).damaged).toBe(1);
  await tab.importFile(new Blob([fixture(2, 'export.json')]));
  expect(tab.getThread(conversation.id).damaged).toBe(0);
});

test('the title, the pin and each setting come from the copy in which that one was changed last', async () => {
  const { settings } = conversation;
  const copies = [
    withEdit(conversation, { title: 'Renamed', settings: { ...settings, temperature: 0.1 } }),
    withEdit(conversation, { pinned: 0, settings: { ...settings, instructions: undefined } }),
  ].map((copy) => ({ conversation: copy, messages }));
  for (const order of [copies, copies.toReversed()]) {
    const merged = (await importAll(...order, sample)).stored.conversation;
    expect(merged).toMatchObject({ title: 'Renamed', pinned: 0 });
    expect(merged.settings).toEqual({ ...settings, temperature: 0.1, instructions: undefined });
  }
});
