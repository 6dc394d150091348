import type { Content } from '../harness/content';
import { openTab } from '../harness/tab';
import { variedContent } from '../harness/varied-content';
import type { Figure, Workload } from '../harness/workload';

const DELTAS = 5000;

export function varied(kind: Content['kind'], name: string): Workload {
  return {
    runs: { floor: 3, stock: 1, product: 3 },
    async measure(side, profile, seed) {
      const figures: Figure[] = [];
      for (const content of variedContent(kind, seed, DELTAS)) {
        const tab = await openTab(profile, side);
        const { pageMs } = await tab.stream(content);
        await tab.page.close();
        const label = `${name}, CPU`;
        figures.push({
          label,
          shape: content.shape,
          value: pageMs,
          unit: 'ms',
          target: { times: 1.2 },
        });
      }
      return figures;
    },
  };
}
