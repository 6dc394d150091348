import { expect, test, vi } from 'vitest';
import { openTab, says, startBrowser } from '@/e2e/support/simulated-browser';

async function startAnswering() {
  const browser = startBrowser();
  browser.answers.push(says('So far').slice(0, 2));
  const tab = await openTab();
  tab.sendQuestion('Hi', tab.context);
  await vi.waitUntil(() => tab.shown()[1] === 'So far', { timeout: 10_000 });
  const { id } = tab.thread().conversation;
  const stop = () => {
    tab.stopReplies(id);
    return tab.idle();
  };
  return { ...browser, tab, id, stop };
}

test('an answer is saved while it streams, and again when it is stopped', async () => {
  const { tab, id, stop } = await startAnswering();
  const stored = async () => JSON.stringify(await tab.storage.readConversation(id));
  await expect.poll(stored, { timeout: 10_000 }).toContain('So far');
  await stop();
  expect((await openTab(id)).branch()[1].getReply().status).toBe('stopped');
});

test('what a closing page could not save opens in the next one, as interrupted', async () => {
  const { tab, id, stop, leavePage } = await startAnswering();
  vi.spyOn(tab.storage, 'writeReply').mockResolvedValue();
  tab.branch()[1].note({ type: 'text-delta', id: 'text', delta: ', and more' });
  leavePage();
  await stop();
  const next = await openTab(id);
  expect(next.shown()).toEqual(['Hi', 'So far, and more']);
  await expect.poll(() => next.branch()[1].getReply().status).toBe('interrupted');
  expect(Object.keys(localStorage)).toEqual([]);
});

test('a copy of a reply that lags behind never replaces the stored one', async () => {
  startBrowser();
  const { ask, branch, storage } = await openTab();
  await ask('Hi');
  const { record } = branch()[1];
  expect(await storage.writeReply({ ...record, events: record.events.slice(0, 2) })).toEqual(
    record,
  );
});

test('only the first tab to claim a run gets it', async () => {
  startBrowser();
  const { ask, branch, storage } = await openTab();
  await ask('Hi');
  const next = { ...branch()[1].record, runs: 2 };
  const claims = [storage.writeReply(next, true), storage.writeReply(next, true)];
  expect(await Promise.all(claims)).toEqual([undefined, next]);
});

test('when storage is full the chat goes on and says so, and a later save catches up', async () => {
  startBrowser();
  const tab = await openTab();
  await tab.loadList();
  vi.spyOn(tab.storage, 'writeConversation').mockRejectedValueOnce(new Error('Full'));
  await tab.ask('One');
  expect(tab.storageStatus.getState().failed).toBe(true);
  expect((await openTab(await tab.ask('Two'))).shown()).toEqual(['One', 'OK', 'Two', 'OK']);
});
