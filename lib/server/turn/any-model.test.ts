import { jsonSchema, simulateReadableStream, tool } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { question } from '@/e2e/support/visitor';
import { turnEvent } from '@/lib/core/protocol/turn-event';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { toTools } from '@/lib/tools/from-sdk-tool';
import { planTurn } from './plan-turn';
import { runTurn } from './run-turn';
import { Turn } from './running/turn';

const finish = (unified) => ({
  type: 'finish',
  finishReason: { unified },
  usage: { inputTokens: { total: 100 }, outputTokens: { total: 10 } },
});
const call = (input, fields) => ({
  type: 'tool-call',
  toolCallId: 'theirs',
  toolName: 'double',
  input,
  ...fields,
});
const ANSWER = [{ type: 'text-delta', id: 't', delta: 'Done.' }, finish('stop')];

/** A turn on the SDK's mock model, with one of the SDK's plain tools. */
async function play(responses, definition = {}) {
  const execute = vi.fn(({ n }) => ({ doubled: n * 2 }));
  const double = tool({ inputSchema: z.object({ n: z.number() }), execute, ...definition });
  const language = new MockLanguageModelV4({
    doStream: async () => ({ stream: simulateReadableStream({ chunks: responses.shift() }) }),
  });
  const plan = await planTurn({ messages: [question('Go')] }, { visitor: 'visitor' });
  const model = { ...plan.model, language, price: { input: 1000, output: 5000 } };
  const turn = new Turn('visitor');
  const events = [];
  turn.listen({ event: (event) => events.push(turnEvent.parse(event)), end() {} });
  await runTurn(turn, {
    ...plan,
    model,
    setup: { ...plan.setup, tools: new Map([['double', ...toTools({ double })]]) },
  });
  return {
    reply: foldEvents(events),
    execute,
    followUp: language.doStreamCalls[1]?.prompt.slice(2),
  };
}

test('a turn reads reasoning, calls, metadata, text and usage from the SDK’s stream parts', async () => {
  const providerMetadata = { lab: { signature: 'sealed' } };
  const { reply, followUp } = await play([
    [
      { type: 'reasoning-delta', id: 'r', delta: 'Hm.' },
      { type: 'tool-input-start', id: 'theirs', toolName: 'double' },
      { type: 'tool-input-delta', id: 'theirs', delta: '{"n": 21}' },
      call('{"n": 21}', { providerMetadata }),
      finish('tool-calls'),
    ],
    ANSWER,
  ]);
  expect(reply).toMatchObject({
    status: 'done',
    parts: [{ text: 'Hm.' }, { written: '{"n": 21}', output: { doubled: 42 } }, { text: 'Done.' }],
    usage: { inputTokens: 200, outputTokens: 20, costCny: 0.3 },
  });
  expect(followUp).toMatchObject([
    {
      content: [
        { type: 'reasoning', text: 'Hm.' },
        { toolCallId: 'theirs', providerOptions: providerMetadata },
      ],
    },
    { content: [{ toolCallId: 'theirs', output: { value: '{"doubled":42}' } }] },
  ]);
});

test.each([
  ['response-cut', []],
  ['response-cut', [finish('other')]],
  ['response-cut', [{ type: 'tool-input-start', id: 'next', toolName: 'double' }, finish('stop')]],
  ['call-cut-off', [finish('length')]],
  ['moderation', [finish('content-filter')]],
  ['model-failed', [{ type: 'error', error: new Error('A frame was lost') }, finish('tool-calls')]],
])('no tool runs from a response that ends in doubt: %s', async (code, ending) => {
  const { reply, execute } = await play([[call('{"n": 1}'), ...ending]]);
  expect(reply.problem.code).toBe(code);
  expect(execute).not.toHaveBeenCalled();
});

const plain = jsonSchema({
  type: 'object',
  properties: { n: { type: 'number' } },
  required: ['n'],
});

test.each([
  ['zod', {}],
  ['JSON Schema', { inputSchema: plain }],
])('an SDK tool with a %s schema runs only on valid arguments', async (_, definition) => {
  const { reply, execute } = await play(
    [
      [call('{"n": "two"}'), finish('tool-calls')],
      [call('{"n": 2}'), finish('tool-calls')],
      ANSWER,
    ],
    definition,
  );
  expect(reply.parts).toMatchObject([
    { problem: { code: 'invalid-arguments' } },
    { state: 'done' },
    {},
  ]);
  expect(execute.mock.calls.map(([input]) => input)).toEqual([{ n: 2 }]);
});

test('an SDK tool keeps its approval, its drafts and its own words for the model', async () => {
  const responses = () => [[call('{"n": 2}'), finish('tool-calls')], ANSWER];
  const waiting = await play(responses(), { needsApproval: true });
  expect(waiting.reply.status).toBe('waiting');
  expect(waiting.execute).not.toHaveBeenCalled();

  const { reply } = await play(responses(), {
    async *execute() {
      yield* ['draft', 'final'];
    },
    toModelOutput: ({ output }) => ({ type: 'text', value: output.toUpperCase() }),
  });
  expect(reply.parts[0]).toMatchObject({ output: 'final', summary: 'FINAL' });
});
