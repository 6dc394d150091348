import assert from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import type { BrowserContext } from '@playwright/test';
import { history } from '../harness/content';
import type { Side } from '../harness/side';
import { storeHistory } from '../harness/store-history';
import { openTab } from '../harness/tab';
import { median, type Workload } from '../harness/workload';

const KEY_GAP_MS = 100;
/** It names a question in the oldest conversation, so the last keys search them all. */
const QUERY = '工单编号19990';

async function startUpMs(profile: BrowserContext, side: Side, isEmpty: boolean) {
  const times: number[] = [];
  while (times.length < 5) {
    const tab = await openTab(profile, side);
    if (!isEmpty) await tab.until('nav a[href^="/c/"]');
    await setTimeout(400);
    times.push(await tab.cpuMs());
    await tab.page.close();
  }
  return median(times);
}

/** Runs in the page, and collects the time from each key to results that include it. */
function watchSearch(field: HTMLInputElement) {
  const typedAt: number[] = [];
  const delays: number[] = [];
  field.addEventListener('input', ({ timeStamp }) => typedAt.push(timeStamp));
  new MutationObserver(() => {
    const matched = document.querySelector('nav mark')?.textContent.length ?? 0;
    for (const time of typedAt.slice(delays.length, matched)) delays.push(performance.now() - time);
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  return delays;
}

async function searchDelays(profile: BrowserContext, side: Side) {
  const { page } = await openTab(profile, side);
  const field = page.locator('input[name="search"]');
  const watched = await field.evaluateHandle(watchSearch);
  await field.pressSequentially(QUERY.slice(0, 1));
  await page.locator('nav mark').first().waitFor();
  await field.pressSequentially(QUERY.slice(1), { delay: KEY_GAP_MS });
  await page.locator('nav a[href="/c/bench-999"] mark', { hasText: QUERY }).waitFor();
  const [first = Number.NaN, ...later] = await watched.jsonValue();
  assert.equal(later.length, QUERY.length - 1);
  return { first, slowest: Math.max(...later) };
}

export const manyConversations: Workload = {
  runs: { product: 1 },
  async measure(side, profile) {
    await storeHistory(profile, side, []);
    const base = await startUpMs(profile, side, true);
    const conversations = Array.from({ length: 1000 }, (_, n) => history(6, 10_000 + n * 10));
    await storeHistory(profile, side, conversations);
    const value = await startUpMs(profile, side, false);
    const { first, slowest } = await searchDelays(profile, side);
    return [
      {
        label: 'Start-up, 0 → 1,000 conversations, CPU',
        base,
        value,
        unit: 'ms',
        target: { times: 1.2 },
      },
      {
        label: 'Searching them, first key to results',
        value: first,
        unit: 'ms',
        target: { atMost: KEY_GAP_MS },
      },
      {
        label: 'Searching them, slowest later key',
        value: slowest,
        unit: 'ms',
        target: { atMost: KEY_GAP_MS },
      },
    ];
  },
};
