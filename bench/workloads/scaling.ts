import assert from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import type { BrowserContext } from '@playwright/test';
import { answer, type Content, history, toDeltas, toolArguments } from '../harness/content';
import { type Exchange, pace, writerFor } from '../harness/model';
import { chatBody, postTurn, question } from '../harness/post-turn';
import { REST_MS, type Side } from '../harness/side';
import { openHistory } from '../harness/store-history';
import { openTab } from '../harness/tab';
import { ABOUT_TEN, type Figure, type Workload } from '../harness/workload';

/** Ten times the usual rate, so that sizes at which quadratic work shows take seconds. */
const PER_SECOND = 10_000;
/** Memory that grows by less can't be told from the runtime's own noise. */
const LEAST_MB = 0.2;

interface Cost {
  ms: number;
  mb: number;
}

async function streamInPage(profile: BrowserContext, side: Side, content: Content): Promise<Cost> {
  const tab = await openTab(profile, side);
  const before = await tab.memoryMb();
  const { pageMs } = await tab.stream(content, PER_SECOND);
  const mb = (await tab.memoryMb()) - before;
  await tab.page.close();
  return { ms: pageMs, mb };
}

async function openInPage(profile: BrowserContext, side: Side, messages: number): Promise<Cost> {
  const empty = await openTab(profile, side);
  const before = await empty.memoryMb();
  await empty.page.close();
  const { tab, openingMs } = await openHistory(profile, side, history(messages));
  const { pageMs } = await tab.stream(answer(300));
  const mb = (await tab.memoryMb()) - before;
  await tab.page.close();
  return { ms: openingMs + pageMs, mb };
}

/** Memory is read just before the turn ends, when the server holds the most. */
async function onServer(side: Side, { kind, text }: Content, body = question('Hi')): Promise<Cost> {
  // Until the next turn, the runtime's caches hold on to the last one's strings.
  side.model.answer = (exchange) => exchange.text('Hello').finish();
  await postTurn(side, question('Hello'));
  const before = await side.memoryMb();
  const asked = new Promise<Exchange>((resolve) => {
    side.model.answer = resolve;
  });
  let ms = -(await side.cpuMs());
  const turn = postTurn(side, body);
  const exchange = await asked;
  await pace(toDeltas(text), PER_SECOND * 5, writerFor(exchange, kind));
  await setTimeout(200);

  // The collection that the reading forces is no part of the turn's work.
  ms += await side.cpuMs();
  const mb = (await side.memoryMb()) - before;
  await setTimeout(200);
  ms -= await side.cpuMs();
  exchange.finish();
  assert((await turn).text.startsWith(text), 'The server lost content');
  return { ms: ms + (await side.cpuMs()), mb };
}

async function compare(label: string, costAt: (scale: number) => Promise<Cost>): Promise<Figure[]> {
  const small = await costAt(1);
  const large = await costAt(10);
  const [base, value] = [Math.max(small.mb, LEAST_MB), Math.max(large.mb, LEAST_MB)];
  return [
    { label: `${label} CPU`, base: small.ms, value: large.ms, unit: 'ms', target: ABOUT_TEN },
    { label: `${label} memory`, base, value, unit: 'MB', target: ABOUT_TEN },
  ];
}

const CONTENTS: Record<string, (scale: number) => Content> = {
  '50 → 500 KB of arguments': (scale) => toolArguments(50 * scale),
  '10,000 → 100,000 tokens': (scale) => answer(10_000 * scale),
};
const HISTORY = '200 → 2,000 messages';

export const serverScaling: Workload = {
  runs: { product: 3 },
  async measure(side) {
    await setTimeout(REST_MS);
    const figures: Figure[] = [];
    for (const [name, contentAt] of Object.entries(CONTENTS)) {
      figures.push(...(await compare(`${name}, server`, (n) => onServer(side, contentAt(n)))));
    }
    const postHistory = (n: number) => onServer(side, answer(300), chatBody(history(200 * n + 1)));
    return [...figures, ...(await compare(`${HISTORY}, server`, postHistory))];
  },
};

export const browserScaling: Workload = {
  runs: { product: 1 },
  async measure(side, profile) {
    const figures: Figure[] = [];
    for (const [name, contentAt] of Object.entries(CONTENTS)) {
      const stream = (n: number) => streamInPage(profile, side, contentAt(n));
      figures.push(...(await compare(`${name}, browser`, stream)));
    }
    const open = (n: number) => openInPage(profile, side, 200 * n);
    return [...figures, ...(await compare(`${HISTORY}, browser`, open))];
  },
};
