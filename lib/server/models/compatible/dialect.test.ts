import { expect, onTestFinished, test } from 'vitest';
import { startInfly } from '@/e2e/servers/infly';
import { ask, askWithBody } from '@/e2e/servers/infly-client';
import { followingRules, PROVIDERS } from '@/e2e/servers/providers';

import { readUsage } from '../repair/read-frame';

async function serve(answer, model = 'our-deployment') {
  const service = await startInfly(answer);
  onTestFinished(service.close);
  const endpoint = { baseUrl: service.env.INF_BASE_URL };
  return { ...service, ask: (call) => ask({ endpoint, model, ...call }) };
}

test('a service under another name is corrected by its refusals, once', async () => {
  const answer = followingRules(PROVIDERS.OpenAI);
  const service = await serve(answer);
  const results = [await service.ask({ temperature: 0 }), await service.ask({ temperature: 0 })];
  expect(results).toMatchObject(
    Array(2).fill({ inputs: [{ name: 'get_time' }], repairs: ['temperature-refused'] }),
  );
  expect(answer.refusals).toHaveLength(2);
});

test('reasoning goes back to a model that wrote it, and to one that asks for it', async () => {
  const messages = [
    { role: 'user', content: 'A' },
    {
      role: 'assistant',
      content: [
        { type: 'reasoning', text: 'Hm' },
        { type: 'text', text: 'B' },
      ],
    },
    { role: 'user', content: 'C' },
  ];
  const answer = followingRules(PROVIDERS.DeepSeek);
  const service = await serve(answer);
  await service.ask({ model: 'seen' });
  await service.ask({ model: 'seen', messages });
  expect(answer.refusals).toEqual([]);
  expect((await service.ask({ model: 'unseen', messages })).error).toBeUndefined();
  expect(service.exchanges.at(-1).body.messages[2].reasoning_content).toBe('Hm');
});

test('Claude is given plain names for parameters, and its call has the real ones', async () => {
  const service = await serve(
    (exchange) =>
      exchange.call('list', { filter_status: 'open', top_2: 5, field: '上海' }).finish(),
    'anthropic/claude-sonnet-4.5',
  );
  const properties = { 'filter[status]': {}, $top: {}, top: {}, 城市: {} };
  const { inputs } = await service.ask({
    tools: [{ type: 'function', name: 'list', inputSchema: { properties, required: ['$top'] } }],
  });
  const sent = service.exchanges[0].body.tools[0].function.parameters;
  expect([Object.keys(sent.properties), sent.required]).toEqual([
    ['filter_status', 'top_2', 'top', 'field'],
    ['top_2'],
  ]);
  expect(inputs[0].input).toEqual({ 'filter[status]': 'open', $top: 5, 城市: '上海' });
});

test.each([
  [
    { message: 'The supported API model names are deepseek-flash, but you passed deepseek-chat.' },
    'unknown-model',
  ],
  [
    { message: 'Provider returned error', metadata: { raw: 'prompt is too long' } },
    'context-length',
  ],
])('%j is explained as %s', async (error, code) => {
  const service = await serve((exchange) => exchange.json(400, { error }));
  expect((await service.ask()).error.code).toBe(code);
});

test('thinking that is counted only in the total is counted as output', () => {
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 115 };
  expect(readUsage({ usage })).toEqual({ prompt_tokens: 10, completion_tokens: 105 });
});

test('every list in a schema says what it holds, and names and values are left alone', async () => {
  const service = await serve(followingRules(PROVIDERS.Gemini));
  const schema = (list) => ({
    type: 'object',
    properties: { default: list, type: { anyOf: [{ type: 'array', items: list }] } },
    default: { type: 'array' },
  });
  await service.ask({
    tools: [{ type: 'function', name: 'tag', inputSchema: schema({ type: 'array' }) }],
  });
  expect(service.exchanges[0].body.tools[0].function.parameters).toEqual(
    schema({ type: 'array', items: {} }),
  );
});

test.each([
  [true, 'glm-4.6'],
  [undefined, 'inf-chat-int-v1'],
])('tool_stream is %s for %s', async (sent, model) => {
  const service = await serve(followingRules(PROVIDERS.GLM), model);
  await service.ask();
  expect(service.exchanges[0].body.tool_stream).toBe(sent);
});

test.each([': keep-alive', ':', 'event: ping', '": ping"'])(
  'data: %s is only a keep-alive',
  async (data) => {
    const frames = [{ delta: { content: 'Hi' } }, { finish_reason: 'stop' }].map((choice) =>
      JSON.stringify({ choices: [choice] }),
    );
    const result = await askWithBody(
      [frames[0], data, frames[1]].map((frame) => `data: ${frame}\n\n`),
    );
    expect(result).toMatchObject({ text: 'Hi', finish: 'stop' });
  },
);
