import { request } from 'node:http';
import { startInfly } from './servers/infly';
import { listen } from './servers/listen';
import { startApp } from './support/start-app';
import { expect, test } from './support/test';
import { question, Visitor } from './support/visitor';

const answering = () => startInfly((model) => model.text('Hi.').finish());

async function statuses(count, ask) {
  const found = [];
  for (let turn = 0; turn < count; turn++) {
    const response = await ask(turn);
    await response.text();
    found.push(response.status);
  }
  return found;
}

test('a visitor is limited, and neither new cookies nor a made-up address passes the ceiling', async ({
  own,
}) => {
  const infly = await own(answering());
  const app = await own(
    startApp({ ...infly.env, PUBLIC_ACCESS: 'true', RATE_LIMIT_PER_MINUTE: '2' }),
  );
  const visitor = new Visitor(app.url);
  expect(await statuses(5, () => visitor.ask('Hi'))).toEqual([200, 200, 429, 429, 429]);
  const refusal = await visitor.ask('Hi');
  const wait = refusal.headers.get('retry-after');
  expect((await refusal.json()).error).toContain(`Try again in ${wait} seconds`);

  const fresh = await statuses(20, (turn) =>
    new Visitor(app.url, { 'x-forwarded-for': `10.0.0.${turn}` }).ask('Hi'),
  );
  expect(fresh).toEqual([...Array(18).fill(200), 429, 429]);
});

test('behind a trusted proxy, the address that it saw has a ceiling of its own', async ({
  own,
}) => {
  const infly = await own(answering());
  const app = await own(
    startApp({ ...infly.env, PUBLIC_ACCESS: 'true', RATE_LIMIT_PER_MINUTE: '1', TRUST_PROXY: '1' }),
  );
  const from = (forwarded) => new Visitor(app.url, { 'x-forwarded-for': forwarded }).ask('Hi');
  expect((await statuses(11, (turn) => from(`10.0.0.${turn}, 192.0.2.1`))).slice(-2)).toEqual([
    200, 429,
  ]);
  expect(await statuses(1, () => from('192.0.2.2'))).toEqual([200]);
});

/** The longest answer costs ¥0.10, and a prompt next to nothing. The local model reports 24 tokens. */
const priced = (infly, budget) => ({
  PUBLIC_ACCESS: 'true',
  RATE_LIMIT_PER_MINUTE: '1000',
  DAILY_BUDGET_CNY: String(budget),
  MODELS_CONFIG: JSON.stringify({
    providers: {
      paid: {
        baseUrl: infly.env.INF_BASE_URL,
        apiKey: infly.env.INF_OPENAPI_API_KEY,
        models: [{ id: 'model', maxOutput: 100, price: { input: 1, output: 1000 } }],
      },
    },
  }),
});

test('the budget counts reported usage, says when to come back, and outlasts a restart', async ({
  own,
}, { outputDir }) => {
  const settings = { ...priced(await own(answering()), 0.16), DATA_DIR: outputDir };
  const app = await startApp(settings);
  expect(await statuses(4, () => new Visitor(app.url).ask('Hi'))).toEqual([200, 200, 200, 429]);
  await app.stop();
  const restarted = await own(startApp(settings));
  expect((await (await new Visitor(restarted.url).ask('Hi')).json()).error).toMatch(
    /after midnight in Shanghai, in \d+ h/,
  );
});

test('a refused request costs nothing, and a stopped one costs an estimate', async ({
  infly,
  own,
}) => {
  const app = await own(startApp(priced(infly, 0.15)));
  const visitor = new Visitor(app.url);
  const refused = await visitor.start('Hi');
  (await infly.next()).json(402, { message: 'Insufficient balance' });
  await refused.toEnd();

  const stopped = await visitor.start('Hi');
  const { id } = (await stopped.until('data-turn')).data;
  (await infly.next()).text('word '.repeat(60));
  await stopped.until('text-delta');
  await stopped.disconnect();
  await expect.poll(app.log).toContain(id);
  expect((await visitor.ask('Hi')).status).toBe(429);
});

test('sixty long answers at once stay inside a ¥3 budget', async ({ infly, own }) => {
  const app = await own(startApp({ ...infly.env, PUBLIC_ACCESS: 'true', DAILY_BUDGET_CNY: '3' }));
  let refused = 0;
  const turns = Array.from({ length: 60 }, async () => {
    const text = await (await new Visitor(app.url).ask('Write at length')).text();
    if (text.includes('budget-held')) refused++;
  });
  await expect.poll(() => refused + infly.exchanges.length).toBe(60);
  const prompt = Math.ceil(JSON.stringify(infly.exchanges[0].body).length / 3);
  const usage = { prompt_tokens: prompt, completion_tokens: 4096 };
  for (const model of infly.exchanges)
    model.text('Long.').delta({}, 'length').frame({ choices: [], usage }).frame('[DONE]');
  await Promise.all(turns);
  const spent = (infly.exchanges.length * (prompt + 4096) * 20) / 1e6;
  expect(spent).toBeGreaterThan(2);
  expect(spent).toBeLessThanOrEqual(3);
});

test('wrong codes from one address lock out no other', async ({ own }) => {
  const app = await own(startApp({ ACCESS_CODE: 'right' }));
  const guess = (localAddress, code) =>
    new Promise((resolve) => {
      const options = {
        method: 'POST',
        localAddress,
        headers: { 'content-type': 'application/json' },
      };
      request(`${app.url}/api/access`, options, (response) =>
        resolve(response.resume().statusCode),
      ).end(JSON.stringify({ code }));
    });
  test.skip(process.platform === 'darwin', 'macOS has one loopback address');
  for (let count = 0; count < 11; count++) await guess('127.0.0.2', 'wrong');
  expect([await guess('127.0.0.2', 'right'), await guess('127.0.0.1', 'right')]).toEqual([
    429, 204,
  ]);
});

test('huge results fit a small heap, and a reader that stalls holds its turn back', async ({
  own,
}) => {
  const text = '长'.repeat(630_000);
  const calls = { stalled: 0, reading: 0 };
  const api = await own(
    listen(({ method, url }, response) => {
      const parameters = [{ name: 'who', in: 'query', schema: { type: 'string' } }];
      const paths = { '/big': { get: { operationId: 'big', parameters } } };
      const who = /who=(\w+)/.exec(url)?.[1];
      if (who) calls[who]++;
      response.setHeader('content-type', 'application/json');
      response.end(
        method === 'HEAD' ? '' : JSON.stringify(who ? { text } : { openapi: '3.1.0', paths }),
      );
    }),
  );
  const infly = await own(
    startInfly((model) => {
      const { messages } = model.body;
      const [who] = /stalled|reading/.exec(JSON.stringify(messages.slice(1)));
      if (calls[who] >= 80) return model.text('Done.').finish();
      for (let index = 0; index < 20; index++)
        model.call('api_big', { who: `${who}-${calls[who] + index}` }, index);
      model.finish();
    }),
  );
  const TOOLS_CONFIG = JSON.stringify({
    openapi: { api: { spec: `${api.url}/spec`, baseUrl: api.url, public: true } },
  });
  const app = await own(
    startApp({
      ...infly.env,
      PUBLIC_ACCESS: 'true',
      TOOLS_CONFIG,
      NODE_OPTIONS: '--max-old-space-size=160',
    }),
  );

  const stalled = await new Visitor(app.url).ask('stalled');
  const reading = await new Visitor(app.url).ask([question('reading')], { resumable: true });
  let tail = '';
  for await (const chunk of reading.body)
    tail = (tail + Buffer.from(chunk.subarray(-300))).slice(-300);
  expect(tail).toContain('"finishReason":"stop"');
  expect(calls.reading).toBe(80);
  expect(calls.stalled).toBeLessThan(20);
  await stalled.body.cancel();
});

test('the demo model is free', async ({ own }) => {
  const app = await own(startApp({ DAILY_BUDGET_CNY: '0' }));
  expect((await new Visitor(app.url).turn('What is 1 + 1?')).problems).toEqual([]);
});
