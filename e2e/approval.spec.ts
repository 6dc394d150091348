import { mkdir } from 'node:fs/promises';
import { Redis } from 'ioredis';
import { startRedis } from './servers/redis';
import { startShop } from './servers/shop';
import { proposeRefund, REFUND } from './support/approvals';
import { NO_LIMITS, startApp } from './support/start-app';
import { test as base, button, converse, expect, lastAnswer, send } from './support/test';
import { question, Visitor } from './support/visitor';

const test = base.extend({
  shop: async ({ own }, use) => use(await own(startShop())),
  settings: ({ infly, shop }, use, { outputDir }) =>
    use({ DATA_DIR: outputDir, ...infly.env, ...shop.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true' }),
  shopApp: async ({ own, settings }, use) => use(await own(startApp(settings))),
  baseURL: ({ shopApp }, use) => use(shopApp.url),
});

const card = (page) => page.locator('[data-tool="shop_refund"]').last();

const box = (page, name) => page.locator('[data-tool]').getByLabel(name, { exact: true });

async function propose(page, infly, input = REFUND) {
  await send(page, 'Refund the order');
  (await infly.next()).call('shop_refund', input).finish();
  await expect(button(card(page), 'Approve')).toBeEnabled();
}

test('a call waits through a reload, and runs once with the edited values', async ({
  page,
  context,
  infly,
  shop,
}) => {
  await page.goto('/');
  await propose(page, infly, { ...REFUND, items: [{ sku: 'X' }, { sku: 'Y' }] });
  const secondTab = await context.newPage();
  await secondTab.goto(page.url());
  await expect(button(secondTab, 'Approve')).toBeVisible();
  await page.reload();
  await expect(card(page)).toHaveAttribute('data-state', 'approval');
  await expect(card(page).locator('[data-field="order"]')).toHaveText('A-1');

  await box(page, 'amount').fill('900');
  await box(page, 'order').fill('');
  await button(page, 'Approve').click();
  await expect(card(page).getByRole('alert')).toHaveText([
    'This is required.',
    'Must be 500 or less.',
  ]);
  expect(shop.refunds).toEqual([]);

  await box(page, 'order').fill('A-2');
  await box(page, 'amount').fill('８０.5');
  await button(page, 'Remove items 1').click();
  await button(page, '1 optional field').click();
  await button(page, 'Add reason').click();
  await page.getByRole('radio', { name: 'late' }).check();
  await page.reload();
  await expect(box(page, 'amount')).toHaveValue('８０.5');
  await button(page, 'Show raw JSON').click();
  await expect(card(page).locator('[data-raw-corrected]')).toContainText('"amount":80.5');
  await context.setOffline(true);
  await button(page, 'Approve').click();
  await expect(card(page).getByRole('alert')).toContainText('Check your network');
  await context.setOffline(false);
  await button(page, 'Approve').dblclick();

  const model = await infly.next();
  const ran = { order: 'A-2', amount: 80.5, items: [{ sku: 'Y' }], reason: 'late' };
  expect(JSON.parse(model.body.messages.at(-2).tool_calls[0].function.arguments)).toEqual(ran);
  expect(model.body.messages.at(-1).content).toMatch(/R1.*edited the arguments/s);
  model.text('Refunded.').finish();
  await expect(card(page).locator('[data-field="amount"]')).toHaveText('80.5');
  await expect(card(secondTab)).toHaveAttribute('data-state', 'done');
  expect(shop.refunds).toEqual([ran]);

  await button(page, 'Regenerate').click();
  const again = await infly.next();
  expect(again.body.messages.at(-1).content).toMatch(/already ran.*shop_refund.*80.5.*R1/s);
  again.call('shop_refund', REFUND).finish();
  await expect(card(page).getByRole('note')).toContainText(/already ran.*80.5/);
});

test('Deny, or a new message, declines a call, and each of several is decided by itself', async ({
  page,
  infly,
  shop,
}) => {
  await page.goto('/');
  await propose(page, infly);
  const { messages } = await converse(page, infly, 'Never mind', 'Fine.');
  expect(messages.at(-2).content).toContain('declined');
  await expect(card(page)).toHaveAttribute('data-state', 'denied');

  await send(page, 'Refund both');
  (await infly.next())
    .call('shop_refund', REFUND)
    .call('shop_refund', { order: 'B', amount: 5 }, 1)
    .finish();
  await button(card(page), 'Approve').click();
  await expect(card(page)).toHaveAttribute('data-state', 'done');
  await button(page, 'Deny').click();
  const results = (await infly.next()).body.messages.slice(-2).map(({ content }) => content);
  expect(results).toEqual([expect.stringContaining('declined'), expect.stringContaining('R1')]);
  expect(shop.refunds).toEqual([{ order: 'B', amount: 5 }]);
});

test('an approval and its edit outlast a server that is down and restarts', async ({
  page,
  infly,
  shop,
  shopApp,
  settings,
  own,
}) => {
  await page.goto('/');
  await propose(page, infly);
  await box(page, 'amount').fill('55');
  await shopApp.stop();
  await button(page, 'Approve').click();
  await expect(card(page).getByRole('alert')).toContainText('did not answer');
  await own(startApp({ ...settings, PORT: shopApp.port }));
  await button(page, 'Approve').click();
  (await infly.next()).text('Done.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  expect(shop.refunds).toEqual([{ ...REFUND, amount: 55 }]);
});

test('a call that kill -9 cut off may have run, to the person and the model, and is not offered again', async ({
  page,
  infly,
  shop,
  shopApp,
  settings,
  own,
}) => {
  await page.goto('/');
  await propose(page, infly);
  shop.hold();
  await button(page, 'Approve').click();
  await expect.poll(() => shop.refunds.length).toBe(1);
  await shopApp.stop();
  await own(startApp({ ...settings, PORT: shopApp.port }));
  await page.reload();
  await expect(card(page)).toContainText('May have run');
  await button(page, 'Retry').click();
  const model = await infly.next();
  expect(model.body.messages.at(-1).content).toContain('may have run');
  model.call('shop_refund', REFUND).finish();
  await expect(card(page).getByRole('note')).toContainText('may');
  expect(shop.refunds).toHaveLength(1);
});

test('a Redis that restarts from a snapshot does not bring a used approval back', async ({
  infly,
  shop,
  settings,
  own,
}, { outputDir }) => {
  await mkdir(outputDir, { recursive: true });
  const redis = await own(startRedis(undefined, outputDir));
  const visitor = new Visitor((await own(startApp({ ...settings, REDIS_URL: redis.url }))).url);
  const approving = await proposeRefund(visitor, infly);
  const client = new Redis(redis.url);
  await client.save().finally(() => client.disconnect());
  const first = await visitor.start(approving());
  (await infly.next()).text('Done.').finish();
  await first.toEnd();
  await redis.stop();
  await own(startRedis(redis.port, outputDir));
  await expect
    .poll(async () => (await visitor.turn(approving())).problems)
    .toContain('approval-missing');
  expect(shop.refunds).toEqual([REFUND]);
});

test('a value can be unset again, and the edit outlasts a service that is down', async ({
  page,
  infly,
  shop,
}) => {
  await page.goto('/');
  await propose(page, infly, { ...REFUND, reason: 'late', items: [{ sku: 'X' }] });
  await page.getByRole('radio', { name: 'Not set' }).check();
  await button(page, 'Clear items').click();
  await box(page, 'amount').fill('.5');
  await shop.close();

  await button(page, 'Approve').click();
  await expect(card(page).getByRole('alert')).toContainText('could not be reached');
  await expect(button(page, 'Approve')).toBeEnabled();
  await button(page, 'Show raw JSON').click();
  await expect(card(page).locator('[data-raw-corrected]')).toHaveText(
    '{"order":"A-1","amount":0.5}',
  );
  await button(page, 'Undo edits').click();
  await expect(page.getByRole('radio', { name: 'late' })).toBeChecked();
});

test('values that only the server can fault leave the form open', async ({ page, infly }) => {
  await page.goto('/');
  await send(page, 'Lunch');
  (await infly.next())
    .call('create_calendar_event', {
      title: 'Lunch',
      start: '2027-01-04T12:00',
      end: '2027-01-04T13:00',
    })
    .finish();
  await box(page, 'Start').fill('2027-01-04T14:00');
  await button(page, 'Approve').click();
  await expect(page.locator('[data-problem="invalid-edit"]')).toBeVisible();
  await box(page, 'Start').fill('2027-01-04T11:00');
  await box(page, 'Start').press('Enter');
  await box(page, 'Title').fill('Brunch  ');
  await button(page, 'Approve').click();
  await expect(page.locator('[data-problem="edit-tidied"]')).toBeVisible();
  await expect(box(page, 'Title')).toHaveValue('Brunch');
  await button(page, 'Approve').click();
  await expect(page.locator('[data-tool]')).toHaveAttribute('data-state', 'done');
});

test('only its own visitor can use an approval, and only once', async ({
  infly,
  shop,
  shopApp,
}) => {
  const visitor = new Visitor(shopApp.url);
  const approving = await proposeRefund(visitor, infly);
  const forged = approving({ approval: { id: 'made-up', approved: true } });
  expect((await visitor.turn(forged)).problems).toContain('approval-missing');
  expect((await new Visitor(shopApp.url).turn(approving())).problems).toContain('approval-missing');
  expect((await visitor.ask(approving({ input: { amount: 'all' } }))).status).toBe(422);
  expect(shop.refunds).toEqual([]);

  const racing = await Promise.all(Array.from({ length: 8 }, () => visitor.start(approving())));
  (await infly.next()).text('Done.').finish();
  await Promise.all(racing.map((events) => events.toEnd()));
  expect(racing.filter(({ problems }) => problems.length === 0)).toHaveLength(1);

  const passedOver = await proposeRefund(visitor, infly);
  const next = await visitor.start([
    ...passedOver({ state: 'approval-requested' }),
    question('No'),
  ]);
  (await infly.next()).text('Fine.').finish();
  await next.toEnd();
  expect((await visitor.turn(passedOver())).of('tool-output-denied')).toHaveLength(1);
  expect(shop.refunds).toEqual([REFUND]);
});
