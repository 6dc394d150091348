import { startInfly } from './servers/infly';
import { startApp } from './support/start-app';
import { expect, test } from './support/test';
import { Visitor } from './support/visitor';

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

test('the budget counts reported usage, and says when to come back', async ({ own }) => {
  const infly = await own(answering());
  // An answer is 204 tokens at ¥20 a million, which is ¥0.00408.
  const app = await own(
    startApp({ ...infly.env, PUBLIC_ACCESS: 'true', DAILY_BUDGET_CNY: '0.01' }),
  );
  const visitor = new Visitor(app.url);
  expect(await statuses(4, () => visitor.ask('Hi'))).toEqual([200, 200, 200, 429]);
  expect((await (await visitor.ask('Hi')).json()).error).toMatch(
    /after midnight in Shanghai, in \d+ h/,
  );
});

test('a refused request costs nothing, and a stopped one costs an estimate', async ({
  infly,
  own,
}) => {
  const app = await own(
    startApp({ ...infly.env, PUBLIC_ACCESS: 'true', DAILY_BUDGET_CNY: '0.01' }),
  );
  const visitor = new Visitor(app.url);
  const refused = await visitor.start('Hi');
  (await infly.next()).json(402, { message: 'Insufficient balance' });
  await refused.toEnd();

  const stopped = await visitor.start('Hi');
  const { id } = (await stopped.until('data-turn')).data;
  await infly.next();
  await stopped.disconnect();
  await expect.poll(app.log).toContain(id);
  expect((await visitor.ask('Hi')).status).toBe(429);
});

test('the demo model is free', async ({ own }) => {
  const app = await own(startApp({ DAILY_BUDGET_CNY: '0' }));
  expect((await new Visitor(app.url).turn('What is 1 + 1?')).problems).toEqual([]);
});
