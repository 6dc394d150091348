import assert from 'node:assert';
import { pace, writerFor } from '../harness/model';
import { postTurn, question } from '../harness/post-turn';
import type { Side } from '../harness/side';
import { median, type Workload } from '../harness/workload';

/** The time from each request to its first token, which the model writes without delay. */
async function firstTokens(side: Side, streams: number, tokens: number) {
  const deltas = Array.from({ length: tokens }, (_, index) => `${index} `);
  side.model.answer = async (exchange) => {
    await pace(deltas, 50, writerFor(exchange, 'answer'));
    exchange.finish();
  };
  const body = question('Hello');
  const turns = await Promise.all(Array.from({ length: streams }, () => postTurn(side, body)));
  for (const { text } of turns) assert.equal(text, deltas.join(''));
  return turns.map(({ firstTokenMs }) => firstTokenMs);
}

export const firstToken: Workload = {
  runs: { floor: 5, stock: 5, product: 5 },
  async measure(side) {
    const alone: number[] = [];
    while (alone.length < 10) alone.push(...(await firstTokens(side, 1, 2)));
    const together = await firstTokens(side, 100, 25);
    return [
      { label: 'First token, one stream', value: median(alone), unit: 'ms', target: { plus: 10 } },
      {
        label: 'First token, 100 streams at once',
        value: median(together),
        unit: 'ms',
        target: { times: 1.5 },
      },
    ];
  },
};
