import { chromium } from '@playwright/test';
import { launchOptions } from '../scripts/find-browser.js';
import { build } from './harness/build';
import { readOptions } from './harness/read-options';
import { report, type Sample } from './harness/report';
import { type Side, startSide } from './harness/side';
import { warmUp } from './harness/warm-up';
import { WORKLOADS } from './workloads';

const options = readOptions(Object.keys(WORKLOADS));
if (options.build) build(options.sides);

const browser = await chromium.launch(launchOptions());
const sides: Side[] = [];
const samples: Sample[] = [];
try {
  for (const name of options.sides) sides.push(await startSide(name));
  for (const side of sides) await warmUp(side);

  for (const [name, workload] of Object.entries(WORKLOADS)) {
    if (!options.workloads.includes(name)) continue;
    // The sides take turns, so that a busy moment on the machine falls on all of them.
    for (let run = 1; run <= (options.runs ?? workload.runs); run++) {
      for (const side of sides) {
        if (workload.productOnly && side.name !== 'product') continue;
        console.error(`${name}, run ${run}, ${side.name}`);
        const profile = await browser.newContext({ locale: 'en-US' });
        const figures = await workload.measure(side, profile);
        samples.push(...figures.map((figure) => ({ ...figure, side: side.name })));
        await profile.close();
      }
    }
  }
} finally {
  console.log(report(samples));
  await Promise.all([browser.close(), ...sides.map((side) => side.stop())]);
}
