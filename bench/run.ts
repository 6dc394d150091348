import { chromium } from '@playwright/test';
import { launchOptions } from '../scripts/find-browser.js';
import { build } from './harness/build';
import { readOptions } from './harness/read-options';
import { report, type Sample } from './harness/report';
import { type Side, startSide } from './harness/side';
import { warmUp } from './harness/warm-up';
import type { Workload } from './harness/workload';
import { WORKLOADS } from './workloads/index';

const options = readOptions(Object.keys(WORKLOADS));
console.error(`Seed: ${options.seed}`);
if (options.build) build(options.sides);

const browser = await chromium.launch(launchOptions());
const sides: Side[] = [];
const samples: Sample[] = [];

/** The sides alternate, so that a busy moment on the machine falls on all of them. */
function takeTurns({ runs }: Workload): Side[] {
  const runsOf = ({ name }: Side) => (runs[name] ? (options.runs ?? runs[name]) : 0);
  const rounds = { length: Math.max(...sides.map(runsOf)) };
  return Array.from(rounds, (_, round) => sides.filter((side) => round < runsOf(side))).flat();
}

try {
  for (const name of options.sides) sides.push(await startSide(name));
  for (const side of sides) await warmUp(side);

  for (const [name, workload] of Object.entries(WORKLOADS)) {
    if (!options.workloads.includes(name)) continue;
    for (const side of takeTurns(workload)) {
      console.error(`${name}: ${side.name}`);
      const profile = await browser.newContext({ locale: 'en-US' });
      const figures = await workload.measure(side, profile, options.seed);
      samples.push(...figures.map((figure) => ({ ...figure, side: side.name })));
      await profile.close();
    }
  }
} finally {
  console.log(report(samples));
  await Promise.all([browser.close(), ...sides.map((side) => side.stop())]);
}
