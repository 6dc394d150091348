import { DATABASES } from '../servers/databases';
import { startDesk } from '../servers/desk';
import { startRedis } from '../servers/redis';
import { buildForVercel, serveBuild } from '../servers/vercel-functions';
import {
  attach,
  button,
  chooseFromMenu,
  csv,
  expect,
  lastAnswer,
  NO_LIMITS,
  send,
  test,
} from '../support/test';

test.use({ baseURL: undefined });
test.describe.configure({ mode: 'default', timeout: 120_000 });

const variable = (name) => `\${${name}}`;
const OWN = {
  'instructions.md': 'Our year begins in April.',
  'own.ts': `import { tool } from 'ai'; import { z } from 'zod';
    export const vat = tool({ inputSchema: z.object({ net: z.number() }), execute: ({ net }) => ({ vat: net * 0.13 }) });`,
  'models.config.json': JSON.stringify({
    providers: {
      lab: { baseUrl: variable('LAB_URL'), apiKey: variable('LAB_KEY'), models: ['chat'] },
    },
  }),
  'tools.config.json': JSON.stringify({
    openapi: { desk: { spec: `${variable('DESK_URL')}/spec`, baseUrl: variable('DESK_URL') } },
    databases: { db: { url: variable('DB_URL') } },
    modules: { own: { path: 'own.ts' } },
    mcpServers: { notes: { command: 'never-started' } },
  }),
};

let build = { sizes: '', stop() {} };
test.beforeAll(async () => {
  test.setTimeout(600_000);
  build = await buildForVercel(OWN);
  console.log(`Megabytes of each function:\n${build.sizes}`);
});
test.afterAll(() => build.stop());

async function deploy({ page, infly, own }, settings) {
  const [desk, database] = await Promise.all([own(startDesk(60)), own(DATABASES.postgres())]);
  await database.run(
    "CREATE TABLE bills (zone text, fee numeric); INSERT INTO bills VALUES ('east', 1200.5)",
  );
  const app = await own(
    serveBuild(build, {
      ...NO_LIMITS,
      ACCESS_CODE: 'open sesame',
      LAB_URL: infly.env.INF_BASE_URL,
      LAB_KEY: infly.env.INF_OPENAPI_API_KEY,
      DESK_URL: desk.url,
      DB_URL: database.url,
      ...settings,
    }),
  );
  await page.goto(app.url);
  await page.getByLabel('Access code').fill('open sesame');
  await button(page, 'Continue').click();
  await expect(page.locator('textarea[name="message"]')).toBeEnabled();
  await page.waitForLoadState('networkidle');
  return { app, desk, database };
}

async function fileDatabaseAndReport(page, infly, database) {
  await attach(page, csv('goals.csv', 'zone,goal\neast,1000\nwest,5'));
  await send(page, 'How far over its goal is the east?');
  const first = await infly.next();
  expect(first.body.messages[0].content).toContain('Our year begins in April.');
  first
    .call('db_query', { sql: 'SELECT zone, sum(fee) AS fee FROM bills GROUP BY 1' })
    .call('own_vat', { net: 100 }, 1)
    .finish();
  const second = await infly.next();
  expect(second.body.messages.at(-1).content).toContain('13');
  second
    .call('query_data', { sql: 'SELECT fee - goal AS surplus FROM t2 JOIN t1 USING (zone)' })
    .finish();
  (await infly.next()).text('The surplus is 200.50.').finish();
  await button(page, 'Save as report').click();
  await button(page, 'Save report').click();
  await expect(button(page, 'Refresh')).toBeVisible();
  await expect(page.locator('main .report-text')).toHaveText('The surplus is 200.50.');
  for (const surplus of ['300.50', '400.50', '500.50']) {
    await database.run('UPDATE bills SET fee = fee + 100');
    await page.reload();
    await button(page, 'Refresh').click();
    await expect(page.locator('main .report-text [data-figure]')).toHaveText(surplus);
  }
  return first.body.tools.map((tool) => tool.function.name);
}

test('with Redis: a file, a database, a report and a bulk approval', async ({
  page,
  infly,
  own,
}) => {
  const redis = await own(startRedis());
  const { app, desk, database } = await deploy({ page, infly, own }, { REDIS_URL: redis.url });
  await fileDatabaseAndReport(page, infly, database);

  await page.goto(app.url);
  await send(page, 'Close them');
  (await infly.next()).call('desk_list', {}).finish();
  (await infly.next())
    .call('call_for_each', { tool: 'desk_edit', sql: 'FROM t1', arguments: { state: 'closed' } })
    .finish();
  await button(page, 'Try one first').click();
  await expect(button(page, 'Approve 59 rows')).toBeEnabled();
  await page.reload();
  await button(page, 'Approve 59 rows').click();
  (await infly.next()).text('Closed.').finish();
  await expect(lastAnswer(page).locator('[data-count]')).toHaveText(['Done 60']);
  expect(new Set(desk.writes.map(({ id }) => id)).size).toBe(60);
  expect([desk.writes.length, app.overLimit]).toEqual([60, []]);
  console.log(`${(await app.instances()).length} instances took part.`);
});

test('without Redis: the same reads work, and what can’t is left out with its reason', async ({
  page,
  infly,
  own,
}) => {
  const { database } = await deploy({ page, infly, own });
  expect(await fileDatabaseAndReport(page, infly, database)).not.toContain('desk_edit');
  await chooseFromMenu(page, 'Tools');
  await expect(page.getByText('1 not offered')).toHaveCount(2);
  for (const list of await page.getByText('1 not offered').all()) await list.click();
  await expect(page.getByRole('dialog')).toContainText(/Vercel can’t keep without Redis/);
  await expect(page.getByRole('dialog')).toContainText(/can’t keep a program running/);
});

test('with no key, the sample story works whole', async ({ page, own }) => {
  const app = await own(serveBuild(build, { TOOLS_CONFIG: '{}', MODELS_CONFIG: '{}' }));
  const patient = { timeout: 60_000 };
  await page.goto(app.url);
  await send(page, 'Refund all open damage claims');
  await page.getByRole('button', { name: /^Approve \d/ }).click(patient);
  await button(page, 'Show the latest refunds').click(patient);
  await expect(lastAnswer(page)).toContainText('You approved', patient);
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done', patient);
  await send(page, 'Why did refunds jump last month?');
  await expect(lastAnswer(page)).not.toContainText('You approved');
  await button(lastAnswer(page), 'Save as report').click(patient);
  await button(page, 'Save report').click();
  await expect(button(page, 'Refresh')).toBeVisible();
  await button(page, 'One period earlier').click();
  await button(page, 'Refresh').click();
  await expect(page.locator('main .report-text')).toContainText('was ¥');
});
