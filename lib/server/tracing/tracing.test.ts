import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '@/e2e/servers/listen';
import { deployTeam } from '@/e2e/support/deploy-team';
import { hasUsableEndpoint } from './start-tracer';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);

const JSON_PROTOCOL = { OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };

const read = (attributes) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

/** One turn with two calls, of which one fails, under a local collector. */
async function traceTurn(env, status = 200) {
  const posts = [];
  const collector = await listen(async (request, response) => {
    posts.push({ url: request.url, headers: request.headers, body: String(await buffer(request)) });
    response.writeHead(status).end();
  });
  onTestFinished(collector.close);
  const { infly, visitor, settled, log } = await deployTeam({
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
    ...env,
  });
  const events = await visitor().start('private question');
  (await infly.next()).call('calculate', { expression: '271828*2' }).finish();
  (await infly.next()).call('calculate', { expression: 'private(' }).finish();
  (await infly.next()).text('private answer').finish();
  expect((await events.toEnd()).text).toBe('private answer');
  await settled();
  return { posts, log, sent: posts.map(({ body }) => body).join('') };
}

test('a turn, its requests and its calls are one trace, sent by the turn’s end, with no content', async () => {
  const { posts, sent } = await traceTurn({
    ...JSON_PROTOCOL,
    OTEL_SERVICE_NAME: 'desk',
    OTEL_EXPORTER_OTLP_HEADERS: 'x-team=blue',
  });
  expect(posts[0]).toMatchObject({ url: '/v1/traces', headers: { 'x-team': 'blue' } });
  const batches = posts.flatMap(({ body }) => JSON.parse(body).resourceSpans);
  expect(read(batches[0].resource.attributes)['service.name']).toBe('desk');
  const spans = batches.flatMap(({ scopeSpans }) => scopeSpans[0].spans);
  const [chat, call] = ['chat inf-chat-int-v1', 'execute_tool calculate'];
  expect(spans.map(({ name }) => name)).toEqual([chat, call, chat, call, chat, 'invoke_agent']);

  const { traceId, spanId } = spans.pop();
  for (const span of spans) expect(span).toMatchObject({ traceId, parentSpanId: spanId });
  expect(read(spans[0].attributes)).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'infly',
    'gen_ai.usage.input_tokens': 180,
    'gen_ai.usage.output_tokens': 24,
  });
  expect(spans.map(({ status }) => status.code)).toEqual([0, 0, 0, 2, 0]);
  expect(sent).not.toMatch(/private|271828\*|"543656|test-key/);
});

test('content is sent when the owner asks, and protobuf is the default', async () => {
  const { posts, sent } = await traceTurn({
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true',
  });
  expect(posts[0].headers['content-type']).toBe('application/x-protobuf');
  for (const text of ['private question', '271828*2', '543656', 'private answer'])
    expect(sent).toContain(text);
});

test.each([
  { OTEL_EXPORTER_OTLP_ENDPOINT: '' },
  { OTEL_SDK_DISABLED: 'true' },
  { OTEL_TRACES_EXPORTER: 'none' },
])('nothing is loaded or sent with %o', async (env) => {
  expect((await traceTurn(env)).posts).toEqual([]);
  expect(globalThis[Symbol.for('infly-chat:tracer')]).toBeUndefined();
});

test('an endpoint without its scheme is not taken', () => {
  const urls = ['collector:4318', '10.0.0.5:4318', 'https://collector.example.test'];
  const taken = urls.map((url) => hasUsableEndpoint({ OTEL_EXPORTER_OTLP_ENDPOINT: url }));
  expect(taken).toEqual([false, false, true]);
});

test('the sampler is obeyed', async () => {
  expect((await traceTurn({ OTEL_TRACES_SAMPLER: 'always_off' })).posts).toEqual([]);
});

test('a collector that refuses costs only a line in the log', async () => {
  expect((await traceTurn({}, 401)).log()).toContain('trace-not-sent');
});
