import assert from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import { type Content, table, toolArguments } from '../harness/content';
import { pace, writerFor } from '../harness/model';
import { openTab } from '../harness/tab';
import { percentile, type Workload } from '../harness/workload';

const ROWS = 10;
const MARKS_PER_ROW = 30;

/** Cells in which every delta ends in a numbered mark, so the page shows how far it has got. */
const markedCells = Array.from({ length: ROWS }, (_, row) =>
  Array.from({ length: MARKS_PER_ROW }, (_, mark) => `№${row * MARKS_PER_ROW + mark};`).join(' '),
);

/** Runs in the page, and collects the time at which each mark reached the DOM. */
function watchMarks() {
  const times: number[] = [];
  new MutationObserver((records) => {
    const now = performance.timeOrigin + performance.now();
    const changed = records.flatMap(({ type, target, addedNodes }) =>
      type === 'characterData' ? [target] : [...addedNodes],
    );
    for (const { textContent } of changed) {
      for (const [, mark] of textContent?.matchAll(/№(\d+);/g) ?? []) times[Number(mark)] ??= now;
    }
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
  return times;
}

/** `head` is written at once, and then `tail` at 100 deltas a second. */
function latency(name: string, kind: Content['kind'], head: string, tail: string): Workload {
  const deltas = tail.split(/(?<=№\d+;)/);
  return {
    runs: { floor: 2, stock: 1, product: 2 },
    async measure(side, profile) {
      const tab = await openTab(profile, side);
      const exchange = await (await tab.prepareQuestion())();
      const write = writerFor(exchange, kind);
      write(head);
      await setTimeout(2000);

      const watched = await tab.page.evaluateHandle(watchMarks);
      const writtenAt: number[] = [];
      await pace(deltas, 100, (delta) => {
        writtenAt.push(performance.timeOrigin + performance.now());
        write(delta);
      });
      exchange.finish();
      await tab.untilAnswers(1);
      await tab.expectShown(head + tail);

      const shownAt = await watched.jsonValue();
      assert.equal(shownAt.filter(Boolean).length, ROWS * MARKS_PER_ROW);
      const delays = shownAt.map((time, mark) => time - (writtenAt[mark] ?? Number.NaN));
      const label = `Write to DOM at 100/s, p95, end of ${name}`;
      return [{ label, value: percentile(delays, 0.95), unit: 'ms', target: { plus: 20 } }];
    },
  };
}

export const argumentsLatency = latency(
  '50 KB of arguments',
  'arguments',
  toolArguments(48).text.slice(0, -']}'.length),
  `${markedCells.map((note) => `,${JSON.stringify({ id: 'B1', note })}`).join('')}]}`,
);

export const tableLatency = latency(
  'a 310-row table',
  'answer',
  table(300),
  markedCells.map((note) => `| B1 | 上海 | 1 | 100 | ${note} |\n`).join(''),
);
