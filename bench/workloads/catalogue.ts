import assert from 'node:assert';
import { setTimeout } from 'node:timers/promises';
import { estimateTokens } from '../../lib/core/context/estimate-tokens';
import { withOrders } from '../harness/orders';
import { postTurn, question } from '../harness/post-turn';
import { type Side, withProduct } from '../harness/side';
import { median, timed, type Workload } from '../harness/workload';

/** The longest wait for a trivial request, until the document's tools can be searched. */
async function longestStall(side: Side, release: () => void) {
  const ping = () => timed(async () => (await fetch(`${side.pageUrl}/api/logo`)).text());
  for (let warm = 0; warm < 20; warm++) await ping();
  release();
  const waits: number[] = [];
  for (const end = performance.now() + 6000; performance.now() < end; await setTimeout(2)) {
    waits.push(await ping());
  }
  assert(side.hasTools(), 'The document did not load');
  return Math.max(...waits);
}

/** From the model's call to the request that holds its result, so a whole step and not the search alone. */
async function searchStep(side: Side, query: string) {
  let ms = 0;
  side.model.answer = (exchange) => {
    ms -= performance.now();
    exchange.call('search_tools', { query }).finish();
  };
  side.model.afterTool = (exchange) => {
    ms += performance.now();
    exchange.text(exchange.body.messages.at(-1)?.content ?? '').finish();
  };
  assert.match((await postTurn(side, question('Find it'))).text, /shop_create_parcel/);
  return ms;
}

export const catalogue: Workload = {
  runs: { product: 3 },
  async measure() {
    const { stall, tokens } = await withOrders(1000, (api) => {
      const release = api.holdDocument();
      return withProduct(api.env, async (side) => {
        const stall = await longestStall(side, release);
        await postTurn(side, question('hello'));
        return { stall, tokens: estimateTokens(JSON.stringify(side.requests[0]?.body)) };
      });
    });
    const steps = await withOrders(4000, (api) =>
      withProduct(api.env, async (side) => {
        await side.untilTools();
        const times: number[] = [];
        while (times.length < 30) times.push(await searchStep(side, `new parcel ${times.length}`));
        return times;
      }),
    );
    return [
      {
        label: 'Longest stall while 1,000 operations load',
        value: stall,
        unit: 'ms',
        target: { atMost: 100 },
      },
      {
        label: 'Tokens for “hello” with 1,000 tools',
        value: tokens,
        unit: '',
        target: { atMost: 6000 },
      },
      {
        label: 'A step that searches 4,000 tools',
        value: median(steps),
        unit: 'ms',
        target: { atMost: 10 },
      },
    ];
  },
};
