import { Chat } from '@ai-sdk/react';
import { DefaultChatTransport } from 'ai';
import { startInfly, TEST_KEY } from './servers/infly';
import { NATIVE_PROVIDERS, startNativeProvider } from './servers/native-providers';
import { followingRules, PROVIDERS } from './servers/providers';
import { startApp } from './support/start-app';
import { button, chooseFromMenu, expect, lastAnswer, NO_LIMITS, send, test } from './support/test';
import { Visitor } from './support/visitor';

const OPEN = { PUBLIC_ACCESS: 'true', ...NO_LIMITS };

for (const [name, rules] of Object.entries(PROVIDERS)) {
  test(`${name} refuses nothing in two turns of chained calls, from the page or a stock client`, async ({
    page,
    own,
  }) => {
    const answer = followingRules(rules);
    const service = await own(startInfly(answer));
    const app = await own(startApp({ ...service.env, INF_MODEL: rules.model, ...OPEN }));

    await page.goto(app.url);
    await send(page, 'First');
    await expect(lastAnswer(page)).toContainText('Answer after 2 results.');
    await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
    await expect(lastAnswer(page)).toContainText('price unknown');
    await send(page, 'Second');
    await expect(lastAnswer(page)).toContainText('Answer after 4 results.');
    if (rules.think) await expect(lastAnswer(page)).toContainText('Thought 4');

    const body = { settings: { temperature: 0 } };
    const chat = new Chat({
      transport: new DefaultChatTransport({ api: `${app.url}/api/chat`, body }),
    });
    await chat.sendMessage({ text: 'First' });
    await chat.sendMessage({ text: 'Second' });
    expect(chat.error).toBeUndefined();
    expect(chat.lastMessage.parts.at(-1).text).toBe('Answer after 4 results.');
    expect(answer.refusals).toEqual([]);
  });
}

for (const type of Object.keys(NATIVE_PROVIDERS)) {
  test(`${type} is spoken to in its own protocol, with a live card, chained calls and a second turn`, async ({
    page,
    own,
  }) => {
    let release = () => {};
    const released = new Promise((resolve) => {
      release = resolve;
    });
    const service = await own(
      startNativeProvider(type, async (frame) => {
        if (frame.includes('"ezone')) await released;
        return frame;
      }),
    );
    const models = [{ id: service.model, body: { extra: { on: true } } }];
    const MODELS_CONFIG = JSON.stringify({ providers: { own: { ...service.provider, models } } });
    const app = await own(startApp({ MODELS_CONFIG, ...OPEN }));

    await page.goto(app.url);
    await send(page, 'First');
    await expect(page.locator('[data-tool="get_time"]')).toHaveAttribute(
      'data-state',
      type === 'google' ? 'done' : 'writing',
    );
    release();
    await expect(lastAnswer(page)).toContainText('612 tokens');
    await expect(page.locator('[data-field="timezone"]')).toHaveText('Asia/Tokyo');
    await send(page, 'Second');
    await expect(lastAnswer(page)).toContainText('Answer after 4 results.');

    const chat = new Chat({ transport: new DefaultChatTransport({ api: `${app.url}/api/chat` }) });
    await chat.sendMessage({ text: 'First' });
    await chat.sendMessage({ text: 'Second' });
    expect(chat.lastMessage.parts.at(-1).text).toBe('Answer after 4 results.');
    expect(service.refusals).toEqual([]);
    expect(service.bodies[0].extra).toEqual({ on: true });
  });
}

test('configured providers are offered beside Infly, each with its own key, limits and price', async ({
  page,
  own,
}) => {
  const hello = (exchange) => exchange.text('Hello.').finish();
  const [infly, lab] = await Promise.all([
    own(startInfly(hello)),
    own(startInfly(hello, 'lab-key')),
  ]);
  const big = { id: 'big', context: 128_000, maxOutput: 8192, price: { input: 100, output: 1000 } };
  const providers = {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the app fills it in.
    lab: { baseUrl: lab.env.INF_BASE_URL, apiKey: '${LAB_KEY}', models: [big, 'free'] },
  };
  const app = await own(
    startApp({
      ...infly.env,
      ...OPEN,
      MODELS_CONFIG: JSON.stringify({ providers }),
      LAB_KEY: 'lab-key',
    }),
  );

  await page.goto(app.url);
  await chooseFromMenu(page, 'Settings');
  await page.getByRole('radio', { name: /lab\/big 128k context · ¥100 in, ¥1000 out/ }).check();
  await button(page, 'Done').click();
  await send(page, '长'.repeat(40_000));
  await expect(lastAnswer(page)).toContainText('lab/big · 204 tokens · ¥0.0420');
  expect(lab.exchanges[0].body).toMatchObject({ model: 'big', max_tokens: 8192 });
  expect(await page.content()).not.toMatch(new RegExp(`lab-key|${TEST_KEY}`));

  await new Visitor(app.url).turn('Hi');
  expect(infly.exchanges.map(({ body }) => body.model)).toEqual(['inf-chat-int-v1']);
});

test('a local model closes the deployment, and the budget leaves it alone', async ({ own }) => {
  const local = await own(startInfly((exchange) => exchange.text('Hello.').finish(), null));
  const MODELS_CONFIG = JSON.stringify({
    providers: { local: { baseUrl: local.env.INF_BASE_URL, models: ['qwen3'] } },
  });
  const [closed, open] = await Promise.all([
    own(startApp({ MODELS_CONFIG })),
    own(startApp({ MODELS_CONFIG, PUBLIC_ACCESS: 'true', DAILY_BUDGET_CNY: '0' })),
  ]);
  expect((await (await new Visitor(closed.url).ask('Hi')).json()).problem.code).toBe(
    'setup-needed',
  );
  const events = await new Visitor(open.url).turn('Hi', { settings: { model: 'local/qwen3' } });
  expect(events.text).toBe('Hello.');
  expect(events.of('data-usage')[0].data).toEqual({ inputTokens: 180, outputTokens: 24 });
});
