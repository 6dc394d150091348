import type { BrowserContext } from '@playwright/test';
import type { MessageRecord, StoredConversation } from '../../lib/client/storage/records';
import { appendEvent, type LoggedEvent } from '../../lib/core/protocol/event-log';
import { type PastMessage, toDeltas } from './content';
import type { Side } from './side';
import { openTab } from './tab';

/** The log that an answer streamed at 50 tokens a second leaves. */
function eventsOf(text: string): LoggedEvent[] {
  const log: LoggedEvent[] = [
    { type: 'start', at: 0 },
    { type: 'data-turn', data: { id: 'bench', model: 'inf-chat-int-v1', demo: false }, at: 0 },
    { type: 'start-step', at: 0 },
  ];
  let at = 0;
  for (const delta of toDeltas(text)) {
    at += 20;
    appendEvent(log, { type: 'text-delta', id: 'text', delta, at });
  }
  const usage = { inputTokens: 900, outputTokens: 300, costCny: 0.024 };
  log.push({ type: 'data-usage', data: usage, at }, { type: 'finish-step', at });
  return [...log, { type: 'finish', finishReason: 'stop', at }];
}

function toStored(past: PastMessage[], number: number): StoredConversation {
  const id = `bench-${number}`;
  const time = Date.now() - (number + 1) * 3_600_000;
  const messages = past.map(({ role, text }, index): MessageRecord => {
    const parentId = index > 0 ? `${id}-${index - 1}` : null;
    const base = { id: `${id}-${index}`, conversationId: id, parentId, createdAt: time + index };
    return role === 'user'
      ? { ...base, role, parts: [{ type: 'text', text }] }
      : { ...base, role, runs: 1, events: eventsOf(text) };
  });
  const times = { createdAt: time, activeAt: time, editedAt: time };
  const title = past[0]?.text ?? '';
  const branchId = messages.at(-1)?.id ?? '';
  return { conversation: { id, title, ...times, pinned: 0, settings: {}, branchId }, messages };
}

/** Runs in the page. It takes JSON, which Playwright passes much faster than objects. */
async function fillDatabase(json: string) {
  const database = await new Promise<IDBDatabase>((resolve) => {
    const opening = indexedDB.open('infly-chat');
    opening.onsuccess = () => resolve(opening.result);
  });
  const transaction = database.transaction(['conversations', 'messages'], 'readwrite');
  for (const { conversation, messages } of JSON.parse(json) as StoredConversation[]) {
    transaction.objectStore('conversations').put(conversation);
    for (const message of messages) transaction.objectStore('messages').put(message);
  }
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
}

/** Puts conversations where the side keeps them, and returns the address of the first. */
export async function storeHistory(profile: BrowserContext, side: Side, all: PastMessage[][]) {
  const { page } = await openTab(profile, side);
  const isProduct = side.name === 'product';
  if (isProduct) await page.evaluate(fillDatabase, JSON.stringify(all.map(toStored)));
  else await page.evaluate((json) => localStorage.setItem('history', json), JSON.stringify(all[0]));
  await page.close();
  return isProduct ? `${side.pageUrl}/c/bench-0` : side.pageUrl;
}

/** Opens a stored conversation in a new tab, and waits until it is drawn. */
export async function openHistory(profile: BrowserContext, side: Side, past: PastMessage[]) {
  const tab = await openTab(profile, side, await storeHistory(profile, side, [past]));
  await tab.untilAnswers(past.length / 2);
  const openingMs = await tab.cpuMs();
  await tab.expectShown(past.map(({ text }) => text).join('\n'));
  return { tab, openingMs };
}
