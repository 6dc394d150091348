import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import Papa from 'papaparse';
import { startFrankfurter } from '../../e2e/servers/frankfurter';
import { makeVariedOrders } from '../../e2e/servers/orders-api';
import { withOrders } from '../harness/orders';
import { postTurn, question } from '../harness/post-turn';
import { type Side, withProduct } from '../harness/side';
import { tenfold, timed, type Workload } from '../harness/workload';

const CLI = resolve('dist/cli.js');
const REPORT = {
  title: 'Sums',
  inputs: { orders: { type: 'file', default: 'orders.csv' } },
  steps: [{ tool: 'query_data', args: { sql: 'SELECT sum(amount) FROM orders' }, show: true }],
};

/** The installed command, in a folder of its own. */
async function timeCommands({ env, model }: Side, caseCount: number) {
  const cwd = await mkdtemp(join(tmpdir(), 'bench-'));
  const cases = Array.from({ length: caseCount }, (_, n) => ({ prompt: `Hello ${n}`, calls: [] }));
  await writeFile(join(cwd, 'cases.yaml'), JSON.stringify(cases));
  const rates = await startFrankfurter();
  const local = { ...rates.env, WEATHER_SOURCE: 'sample', NODE_OPTIONS: '' };
  const options = { cwd, env: { ...env, ...local, NODE_ENV: 'production' as const } };
  const run = (...args: string[]) =>
    timed(() => promisify(execFile)(process.execPath, [CLI, ...args], options));

  const evalMs = await run('eval', 'cases.yaml', '--report', 'report.html');
  model.answer = (exchange) => {
    if (!exchange.body.tools) return exchange.text('Hello').finish();
    exchange
      .startCall('get_weather')
      .fragment('{"location":"上海",')
      .fragment('"unit":"c"}')
      .finish();
  };
  const doctorMs = await run('doctor');
  await writeFile(join(cwd, 'orders.csv'), Papa.unparse(makeVariedOrders(1000 * caseCount)));
  await writeFile(join(cwd, 'sums.yaml'), JSON.stringify(REPORT));
  const reportMs = await run('report', 'sums.yaml');
  await Promise.all([rates.close(), rm(cwd, { recursive: true })]);
  return {
    'Eval, 20 → 200 cases': evalMs,
    'The doctor, 100 → 1,000 tools': doctorMs,
    'The report command, 20,000 → 200,000 rows': reportMs,
  };
}

export const commands: Workload = {
  runs: { product: 1 },
  measure: () =>
    tenfold((scale) =>
      withOrders(100 * scale, (api) => {
        const start = performance.now();
        return withProduct(api.env, async (side) => {
          await postTurn(side, question('Hello'));
          const coldMs = performance.now() - start;
          return {
            'Cold start to an answer, 100 → 1,000 tools': coldMs,
            ...(await timeCommands(side, 20 * scale)),
          };
        });
      }),
    ),
};
