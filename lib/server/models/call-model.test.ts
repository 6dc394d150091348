import { EventEmitter, once } from 'node:events';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startInfly, TEST_KEY } from '@/e2e/servers/infly';
import { ask } from '@/e2e/servers/infly-client';
import { acceptingShapes, shapeOf } from '@/e2e/servers/infly-shapes';
import { TIMEOUTS_MS } from './http/exchange';

async function serve(answer) {
  const infly = await startInfly(answer);
  onTestFinished(infly.close);
  const endpoint = { baseUrl: `${infly.env.INF_BASE_URL}/` };
  return {
    ...infly,
    ask: (call = {}) => ask({ ...call, endpoint: { ...endpoint, ...call.endpoint } }),
    shapes: () => infly.exchanges.map(({ body }) => shapeOf(body)),
  };
}

const user = (content) => ({ role: 'user', content });
const ids = { toolCallId: 'call_1', toolName: 'get_weather' };
const FOLLOW_UP = [
  user('Lima?'),
  { role: 'assistant', content: [{ type: 'tool-call', ...ids, input: { location: 'Lima' } }] },
  {
    role: 'tool',
    content: [{ type: 'tool-result', ...ids, output: { type: 'text', value: '19' } }],
  },
];

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

describe('requests', () => {
  test('hold only documented fields, no empty content and no role twice running', async () => {
    const infly = await serve(acceptingShapes([]));
    const thought = { role: 'assistant', content: [{ type: 'reasoning', text: 'Hm' }] };
    const result = await infly.ask({ messages: [user('A'), thought, user('B')], temperature: 2 });
    expect(infly.exchanges[0].body).toEqual({
      model: 'inf-chat-int-v1',
      messages: [{ role: 'system', content: 'Be brief.' }, user('A\n\nB')],
      tools: expect.any(Array),
      max_tokens: 4096,
      temperature: 1,
      stream: true,
      stream_options: { include_usage: true },
    });
    expect(result.all('usage')).toEqual([{ type: 'usage', inputTokens: 180, outputTokens: 24 }]);
    expect(JSON.stringify(result.all('request'))).not.toContain(TEST_KEY);
  });

  test('have the model’s own body merged into them', async () => {
    const infly = await serve(acceptingShapes([]));
    const body = { thinking: { type: 'disabled' }, stream_options: { more: 1 } };
    await infly.ask({ endpoint: { body } });
    expect(infly.exchanges[0].body).toMatchObject({
      ...body,
      stream_options: { include_usage: true, more: 1 },
    });
  });

  test('give a model without tools none, and earlier calls as prose', async () => {
    const infly = await serve(acceptingShapes([]));
    const messages = [...FOLLOW_UP, { role: 'assistant', content: 'Mild.' }, user('Thanks')];
    await infly.ask({ model: 'inf-chat-v1', messages });
    const { body } = infly.exchanges[0];
    expect(body.tools).toBeUndefined();
    expect(body.messages.slice(1)).toEqual([
      user('Lima?'),
      { role: 'assistant', content: 'Result of get_weather({"location":"Lima"}): 19\n\nMild.' },
      user('Thanks'),
    ]);
  });
});

describe('the follow-up shape', () => {
  test.each([
    [422, { detail: [{ msg: 'Extra inputs are not permitted', input: { content: '余额' } }] }],
    [500, { message: 'jinja2.exceptions.TemplateError' }],
  ])('changes after a %i, and is remembered for that model', async (...refusal) => {
    const infly = await serve(acceptingShapes(['infly'], refusal));
    for (const model of ['a', 'a', 'b']) await infly.ask({ model, messages: FOLLOW_UP });
    expect(infly.shapes()).toEqual(['openai', 'infly', 'infly', 'openai', 'infly']);
  });

  test('is forgotten after an hour', async () => {
    const infly = await serve(acceptingShapes(['infly']));
    await infly.ask({ messages: FOLLOW_UP });
    vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 3_601_000);
    await infly.ask({ messages: FOLLOW_UP });
    expect(infly.shapes()).toEqual(['openai', 'infly', 'openai', 'infly']);
  });

  test('is not remembered when none works', async () => {
    const infly = await serve(acceptingShapes([]));
    expect((await infly.ask({ messages: FOLLOW_UP })).error.code).toBe('model-rejected');
    await infly.ask({ messages: FOLLOW_UP });
    expect(infly.shapes().slice(0, 4)).toEqual([
      'openai',
      'infly',
      'infly-without-tools',
      'openai',
    ]);
  });

  test('is not learnt from an outage', async () => {
    let failures = 4;
    const infly = await serve((exchange) =>
      failures-- > 0
        ? exchange.json(500, { message: 'Internal Server Error' })
        : exchange.text('Mild.').finish(),
    );
    await infly.ask({ messages: FOLLOW_UP });
    await infly.ask({ messages: FOLLOW_UP });
    expect(infly.shapes().slice(5)).toEqual(['openai']);
  });

  test('stays when a 500 passes by itself', async () => {
    const infly = await serve();
    const asking = infly.ask({ messages: FOLLOW_UP });
    (await infly.next()).json(500, { message: 'Internal Server Error' });
    (await infly.next()).text('Mild.').finish();
    expect((await asking).text).toBe('Mild.');
    expect(infly.shapes()).toEqual(['openai', 'openai']);
  });
});

describe('failures', () => {
  test.each([
    [401, { error: { message: `Incorrect API key ${TEST_KEY}` } }, 'bad-key'],
    [403, { message: '账户余额不足' }, 'no-balance'],
    [429, { error: { message: 'Sorry', code: 'insufficient_quota' } }, 'no-balance'],
    [404, { object: 'error', message: 'The model `x` does not exist.' }, 'unknown-model'],
    [
      403,
      { error: { code: 'unsupported_country_region_territory', message: 'No.' } },
      'model-region',
    ],
    [
      400,
      [{ error: { message: 'User location is not supported for the API use.' } }],
      'model-region',
    ],
    [403, { message: 'Forbidden' }, 'model-forbidden'],
    [
      429,
      {
        error: {
          message:
            'You exceeded your current quota, check your plan and billing details. Please retry in 41.2s.',
        },
      },
      'model-rate-limit',
    ],
    [
      400,
      {
        message:
          '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set',
      },
      'tools-not-enabled',
    ],
    [
      404,
      { error: { message: 'No endpoints found that support tool use.' } },
      'tools-not-supported',
    ],
    [404, { detail: 'Not Found' }, 'wrong-endpoint'],
    [400, { error: { message: '输入包含敏感内容' } }, 'moderation'],
    [400, { message: "This model's maximum context length is 32768 tokens." }, 'context-length'],
    [200, { code: 1113, msg: '账户已欠费' }, 'no-balance'],
  ])('%i %j is named, without the key or a second request', async (status, body, code) => {
    const infly = await serve((exchange) => exchange.json(status, body));
    const { error } = await infly.ask({ messages: FOLLOW_UP });
    expect(error.code).toBe(code);
    expect(JSON.stringify(error.problem) + error.stack).not.toContain(TEST_KEY);
    expect(infly.exchanges).toHaveLength(1);
  });

  test('a short Retry-After is retried twice, and a long one is told to the user', async () => {
    let wait = '0';
    const infly = await serve((exchange) => exchange.json(429, {}, { 'retry-after': wait }));
    await infly.ask();
    expect(infly.exchanges).toHaveLength(3);
    wait = '42';
    const { next } = (await infly.ask()).error.problem;
    expect(next).toEqual({ en: expect.stringContaining('42'), zh: expect.stringContaining('42') });
    expect(infly.exchanges).toHaveLength(4);
  });

  test('nothing is sent again once output has begun', async () => {
    const error = { message: 'Bad request', code: 400 };
    const infly = await serve((exchange) => exchange.text('Mi').text('ld').frame({ error }));
    const result = await infly.ask({ messages: FOLLOW_UP });
    expect(result).toMatchObject({ text: 'Mild', error: { code: 'model-rejected' } });
    expect(infly.exchanges).toHaveLength(1);
  });

  test('a secret in the address is not passed on', async () => {
    const fetch = async (url) => Response.json({ message: `No route for ${url}` }, { status: 404 });
    const { error, all } = await ask({
      endpoint: { baseUrl: 'http://infly.invalid/v1?token=s3cr3t%2Ftoken', fetch },
    });
    expect(JSON.stringify([error.problem, all('request')])).not.toContain('s3cr3t');
  });

  test('a kept connection that the server has just closed is tried again', async () => {
    const infly = await serve();
    const asking = infly.ask();
    (await infly.next()).response.socket.resetAndDestroy();
    (await infly.next()).text('Mild.').finish();
    expect((await asking).text).toBe('Mild.');
  });

  test('a server that is gone is unreachable', async () => {
    const infly = await serve();
    await infly.close();
    const { problem } = (await infly.ask()).error;
    expect(problem).toMatchObject({ code: 'model-unreachable', detail: 'ECONNREFUSED' });
  });
});

describe('waits', () => {
  test('Stop closes the socket and keeps what arrived', async () => {
    const infly = await serve((exchange) => exchange.startCall('get_time').fragment('{"a'));
    const stop = new AbortController();
    const onEvent = ({ type }) => type === 'call-delta' && stop.abort('stopped');
    const result = await infly.ask({ signal: stop.signal, onEvent });
    expect(result.error).toBe('stopped');
    expect(result.all('call-fragments')).toMatchObject([{ sizes: [3] }]);
    await expect.poll(() => infly.exchanges[0].closed).toBe(true);
  });

  test('a socket that is held open after [DONE] delays nothing, and is closed', async () => {
    const infly = await serve((exchange) => exchange.call('get_time', {}).frame('[DONE]'));
    expect((await infly.ask()).inputs).toEqual([{ name: 'get_time', input: {} }]);
    await expect.poll(() => infly.exchanges[0].closed).toBe(true);
  });

  const content = 'data: {"choices": [{"delta": {"content": "Hi"}}]}\n\n';
  const finish = 'data: {"choices": [{"finish_reason": "stop"}]}\n\n';
  const stalled = { code: 'model-stalled' };
  test.each([
    ['firstOutput', [], { error: stalled }],
    ['betweenOutputs', [content], { text: 'Hi', error: stalled }],
    ['afterFinish', [content, finish], { text: 'Hi', finish: 'stop', repairs: ['held-open'] }],
  ])('the %s timeout ends a stream of heartbeats', async (timeout, frames, wanted) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    async function* body() {
      yield* frames.map((frame) => Buffer.from(frame));
      for (;;) {
        await new Promise((resolve) => setTimeout(resolve, 700));
        yield Buffer.from(': ping\n\ndata: {"choices": [{"delta": {"content": ""}}]}\n\n');
      }
    }
    const fetch = async (_, { signal }) =>
      new Response(ReadableStream.from(body()).pipeThrough(new TransformStream(), { signal }));
    const asking = ask({ endpoint: { baseUrl: 'http://infly.invalid/v1', fetch } });
    await vi.advanceTimersByTimeAsync(TIMEOUTS_MS[timeout] + 100);
    expect(await asking).toMatchObject(wanted);
  });

  test('a call that comes whole after a minute of silence is taken', async () => {
    const infly = await serve();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const seen = new EventEmitter();
    const asking = infly.ask({ onEvent: ({ type }) => seen.emit(type) });
    const model = (await infly.next()).text('One moment.');
    await once(seen, 'text');
    vi.advanceTimersByTime(60_000);
    model.call('get_time', {}).finish();
    expect((await asking).inputs).toEqual([{ name: 'get_time', input: {} }]);
  });

  test('headers that never come are a stall', async () => {
    const infly = await serve();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const asking = infly.ask();
    await infly.next();
    vi.advanceTimersByTime(TIMEOUTS_MS.firstOutput);
    expect((await asking).error.code).toBe('model-stalled');
  });
});
