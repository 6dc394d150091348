import { setTimeout } from 'node:timers/promises';
import type { BrowserContext } from '@playwright/test';
import { assertShown, type Content, toDeltas } from './content';
import { type Exchange, pace, writerFor } from './model';
import type { Side } from './side';

/** Long enough for highlighting, math and saving that follow the last token to be counted. */
const SETTLE_MS = 400;

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** Loads `url` in a new tab, whose CPU time counts from before the load. */
export async function openTab(profile: BrowserContext, side: Side, url = side.pageUrl) {
  const page = await profile.newPage();
  const devtools = await profile.newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });

  /** Polls seldom and without Playwright's locators, which would add to the page's CPU time. */
  async function until(selector: string, count = 1) {
    const found = `document.querySelectorAll(${JSON.stringify(selector)}).length >= ${count}`;
    for (const deadline = Date.now() + 120_000; Date.now() < deadline; await setTimeout(100)) {
      const { result } = await devtools.send('Runtime.evaluate', { expression: found });
      if (result.value) return;
    }
    throw new Error(`${side.name} never showed ${count} of ${selector}`);
  }

  async function untilAnswers(count: number) {
    await until('[data-role="assistant"][data-status="done"]', count);
    await setTimeout(SETTLE_MS);
  }

  async function cpuMs() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return (metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN) * 1000;
  }

  async function memoryMb() {
    await devtools.send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize } = await devtools.send('Runtime.getHeapUsage');
    return (usedSize + embedderHeapUsedSize) / 1e6;
  }

  async function expectShown(written: string) {
    assertShown(written, (await page.locator('main').textContent()) ?? '');
  }

  /** Types a question. The function that is returned sends it, and resolves at the model. */
  async function prepareQuestion() {
    await page.locator('textarea[name="message"]').fill('And this week?');
    await setTimeout(SETTLE_MS);
    return () =>
      new Promise<Exchange>((resolve, reject) => {
        side.model.answer = resolve;
        page.keyboard.press('Enter').catch(reject);
      });
  }

  /** One whole turn, from Enter until the page is at rest, and the CPU time that it took. */
  async function stream({ kind, text }: Content, perSecond = 1000) {
    const earlier = await page.locator('[data-role="assistant"]').count();
    const send = await prepareQuestion();
    const [pageBefore, serverBefore] = await Promise.all([cpuMs(), side.cpuMs()]);
    const exchange = await send();
    await pace(toDeltas(text), perSecond, writerFor(exchange, kind));
    exchange.finish();
    await untilAnswers(earlier + 1);
    const [pageAfter, serverAfter] = await Promise.all([cpuMs(), side.cpuMs()]);
    await expectShown(text);
    return { pageMs: pageAfter - pageBefore, serverMs: serverAfter - serverBefore };
  }

  await page.goto(url);
  await until('textarea[name="message"]:enabled');
  return { page, until, untilAnswers, cpuMs, memoryMb, expectShown, prepareQuestion, stream };
}
