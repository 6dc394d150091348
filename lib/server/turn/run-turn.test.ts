import { afterEach, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { startInfly } from '@/e2e/servers/infly';
import { question } from '@/e2e/support/visitor';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { defineTool } from '@/lib/tools/define-tool';
import { planTurn } from './plan-turn';
import { runTurn } from './run-turn';
import { drainTurns, trackTurn } from './running/running-turns';
import { Turn } from './running/turn';

const infly = await startInfly();
Object.assign(process.env, infly.env);
afterEach(() => vi.useRealTimers());

/** Starts a turn whose one tool never answers, and resolves when the tool is running. */
async function startStuckTurn(timeoutMs) {
  const plan = await planTurn(
    {
      messages: [question('Go')],
      settings: {},
      locale: 'en',
      timeZone: 'UTC',
    },
    { visitor: 'visitor' },
  );
  const turn = new Turn('visitor');
  const events = [];
  turn.listen({ event: (event) => events.push(event), end() {} });
  trackTurn(turn);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  const running = new Promise((resolve) => {
    const run = (_, { signal }) => new Promise(() => resolve(signal));
    plan.setup.tools.set(
      'stuck',
      defineTool({ name: 'stuck', description: '', input: z.object({}), timeoutMs, run }),
    );
  });
  const ended = runTurn(turn, plan).then(() => foldEvents(events));
  (await infly.next()).call('stuck', {}).finish();
  return { signal: await running, ended };
}

test('a tool that ignores its signal fails at its deadline, and the model is told', async () => {
  const { signal, ended } = await startStuckTurn();
  vi.advanceTimersByTime(30_000);
  const model = await infly.next();
  expect(signal.aborted).toBe(true);
  expect(model.body.messages.at(-1).content).toContain('no result within 30 seconds');
  model.text('Sorry.').finish();
  expect((await ended).status).toBe('done');
});

test('a turn ends with a message before the platform’s five minutes are up', async () => {
  const { signal, ended } = await startStuckTurn(600_000);
  vi.advanceTimersByTime(295_000);
  expect(await ended).toMatchObject({
    problem: { code: 'time-limit' },
    parts: [{ state: 'stopped' }],
  });
  expect(signal.aborted).toBe(true);
});

test('a drain refuses new turns, and ends those that outlast it', async () => {
  const { ended } = await startStuckTurn(600_000);
  drainTurns();
  expect(() => trackTurn(new Turn('late'))).toThrow(/shutting down/);
  vi.advanceTimersByTime(20_000);
  expect((await ended).problem.code).toBe('shutting-down');
});
