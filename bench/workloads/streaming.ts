import { answer, history, toolArguments } from '../harness/content';
import { openHistory } from '../harness/store-history';
import { openTab } from '../harness/tab';
import type { Figure, Workload } from '../harness/workload';

function cpu(name: string, value: number, times: number): Figure {
  return { label: `${name}, CPU`, value, unit: 'ms', target: { times } };
}

export function answerOf(tokens: number, runs: Workload['runs'], times: number): Workload {
  return {
    runs,
    async measure(side, profile) {
      const { pageMs } = await (await openTab(profile, side)).stream(answer(tokens));
      return [cpu(`${tokens.toLocaleString('en')}-token answer`, pageMs, times)];
    },
  };
}

export const longArguments: Workload = {
  runs: { floor: 3, stock: 1, product: 3 },
  async measure(side, profile) {
    const tab = await openTab(profile, side);
    const longTasks = await tab.page.evaluateHandle(() => {
      const entries: PerformanceEntry[] = [];
      const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
      observer.observe({ type: 'longtask' });
      return entries;
    });
    const { pageMs, serverMs } = await tab.stream(toolArguments(50));
    const count = await longTasks.evaluate(({ length }) => length);
    return [
      cpu('50 KB of arguments', pageMs, 1.5),
      { label: 'Long tasks in that run', value: count, unit: '', target: { atMost: 0 } },
      cpu('The server in that run', serverMs, 1.6),
    ];
  },
};

export const longHistory: Workload = {
  runs: { floor: 3, stock: 1, product: 3 },
  async measure(side, profile) {
    const { tab, openingMs } = await openHistory(profile, side, history(200));
    const { pageMs } = await tab.stream(answer(2000, 5000));
    return [
      cpu('Opening 200 messages', openingMs, 1.5),
      cpu('2,000 tokens after 200 messages', pageMs, 1.5),
    ];
  },
};
