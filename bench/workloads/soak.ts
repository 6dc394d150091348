import { setTimeout } from 'node:timers/promises';
import { type Exchange, pace, writerFor } from '../harness/model';
import { postTurn, question } from '../harness/post-turn';
import { REST_MS, type Side } from '../harness/side';
import type { Workload } from '../harness/workload';

const CONCURRENT = 200;
const PER_SECOND = 50;
const TURN_TOKENS = 250;
const TURN_MS = (TURN_TOKENS / PER_SECOND) * 1000;

const fateOf = (turn: number) => (['disconnects', 'fails'] as const)[turn % 10] ?? 'finishes';

/** Every delta names its turn, so one that strays into another is noticed. */
function deltasOf(turn: number): string[] {
  const length = fateOf(turn) === 'finishes' ? TURN_TOKENS : TURN_TOKENS / 2;
  return Array.from({ length }, (_, index) => `${turn}.${index} `);
}

/** A turn whose reader disconnects is never ended here: the app has to hang up. */
async function answerTurn(exchange: Exchange) {
  const turn = Number(exchange.body.messages.at(-1)?.content);
  await pace(deltasOf(turn), PER_SECOND, writerFor(exchange, 'answer'));
  if (fateOf(turn) === 'finishes') exchange.finish();
  if (fateOf(turn) === 'fails') await setTimeout(200).then(() => exchange.cut());
}

async function isRight(side: Side, turn: number): Promise<boolean> {
  const expected = deltasOf(turn).join('');
  const leaves = (text: string) => fateOf(turn) === 'disconnects' && text.length >= expected.length;
  const { text, failed } = await postTurn(side, question(String(turn)), leaves);
  return text === expected && failed === (fateOf(turn) === 'fails');
}

async function keepBusy(side: Side, durationMs: number) {
  const end = performance.now() + durationMs;
  const count = { turns: 0, wrong: 0 };
  const visitors = Array.from({ length: CONCURRENT }, async (_, visitor) => {
    await setTimeout((visitor / CONCURRENT) * TURN_MS);
    while (performance.now() < end) {
      if (!(await isRight(side, count.turns++).catch(() => false))) count.wrong++;
    }
  });
  await Promise.all(visitors);
  await setTimeout(REST_MS);
  return count;
}

export const soak: Workload = {
  runs: { product: 1 },
  async measure(side) {
    side.model.answer = answerTurn;
    // The level to return to is that of a server which has compiled its code for this load.
    await keepBusy(side, TURN_MS);
    const base = await side.memoryMb();
    const { turns, wrong } = await keepBusy(side, 120_000);
    const none = { unit: '', target: { atMost: 0 } } as const;
    return [
      { label: 'Soak: turns', value: turns, unit: '' },
      { label: 'Soak: turns mixed up or lost', value: wrong, ...none },
      { label: 'Soak: upstream requests left open', value: side.openUpstream(), ...none },
      {
        label: 'Soak: server memory, before → after',
        base,
        value: await side.memoryMb(),
        unit: 'MB',
        target: { times: 1.1 },
      },
    ];
  },
};
