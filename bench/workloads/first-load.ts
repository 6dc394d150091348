import { FIRST_LOAD_BUDGET_KB, firstLoadKb } from '../../e2e/support/first-load';
import type { Workload } from '../harness/workload';

export const firstLoad: Workload = {
  runs: { floor: 1, stock: 1, product: 1 },
  async measure(side, profile) {
    const value = await firstLoadKb(await profile.newPage(), side.pageUrl);
    const label = 'JavaScript before the first message, gzip';
    return [{ label, value, unit: 'kB', target: { atMost: FIRST_LOAD_BUDGET_KB } }];
  },
};
