import { readFile } from 'node:fs/promises';
import { unzipSync } from 'fflate';
import { DATABASES } from './servers/databases';
import { startDesk } from './servers/desk';
import { startApp } from './support/start-app';
import { downloaded } from './support/storage';
import {
  attach,
  button,
  converse,
  csv,
  expect,
  lastAnswer,
  NO_LIMITS,
  send,
  test,
} from './support/test';
import { violationsIn } from './support/violations';

const report = (page) => page.locator('main article.report');
const ready = (page) => expect(button(page, 'Refresh')).toBeVisible();
async function choose(page, name) {
  await button(page, 'Report options').click();
  await page.getByRole('menuitem', { name }).click();
}
const today = new Date().toLocaleDateString('sv', { timeZone: 'Asia/Shanghai' });

for (const kind of ['postgres', 'mysql']) {
  test(`a report of an API, ${kind} and a file refreshes with no model, and never passes old words for new`, async ({
    page,
    infly,
    own,
  }) => {
    const [desk, database] = await Promise.all([own(startDesk(3)), own(DATABASES[kind]())]);
    await database.run(`CREATE TABLE bills (zone varchar(20), day date, fee decimal(12,2));
      INSERT INTO bills VALUES ('east', '${today}', 4177292.90), ('west', '${today}', 1250), ('west', '2020-01-01', 7)`);
    const TOOLS_CONFIG = JSON.stringify({
      ...desk.config,
      databases: { db: { url: database.url, public: true } },
    });
    const app = await own(
      startApp({ ...infly.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true', TOOLS_CONFIG }),
    );
    await page.goto(app.url);
    await attach(page, csv('goals.csv', 'zone,goal\neast,4000000\nwest,2000'));
    await send(page, 'Get the data');
    (await infly.next())
      .call('db_describe', {})
      .call(
        'db_query',
        { sql: `SELECT zone, sum(fee) AS fee FROM bills WHERE day >= '${today}' GROUP BY 1` },
        1,
      )
      .finish();
    (await infly.next())
      .call('desk_list', {})
      .call('query_data', { sql: 'FROM nowhere' }, 1)
      .finish();
    (await infly.next()).text('Got it.').finish();
    await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
    await send(page, 'Weekly fees');
    (await infly.next())
      .call('query_data', {
        sql: 'SELECT zone, fee, goal FROM t2 JOIN t1 USING (zone) ORDER BY fee DESC',
      })
      .call('query_data', { sql: 'SELECT count(*) AS tickets FROM t3 WHERE id NOT IN (2)' }, 1)
      .finish();
    (await infly.next())
      .text('East leads with ¥4.18M. The goal for west is 2,000. <b>All is well.</b>')
      .finish();
    await button(lastAnswer(page), 'Save as report').click();
    await expect(page.getByRole('dialog').getByRole('note')).toContainText(
      /model typed.*refresh: 2$/,
    );
    const text = page.getByLabel('Text', { exact: true });
    await expect(text).toHaveValue(/^East leads with \{\{¥4\.18M\}\}/);
    await text.fill(`${await text.inputValue()} `);
    await button(page, 'Save report').click();
    await expect(button(page, 'Refresh')).toBeVisible();
    await expect(report(page)).toContainText(
      'East leads with ¥4.18M. The goal for west is 2,000. <b>All',
    );
    await expect(report(page).locator('.report-steps li')).toHaveCount(4);
    await expect(page.locator('[data-dated]')).toHaveCount(0);

    const asked = infly.exchanges.length;
    await database.run(`INSERT INTO bills VALUES ('west', '${today}', 9000000)`);
    await page
      .getByLabel('goals.csv')
      .setInputFiles(csv('next.csv', 'zone,goal\nwest,2500\neast,4000000'));
    await expect(page.getByText('next.csv')).toBeVisible();
    await button(page, 'Refresh').click();
    await expect(report(page).getByRole('row').nth(1)).toHaveText(
      'west9,001,250.00was 1,250.002,500was 2,000',
    );
    await expect(page.locator('[data-dated]')).toHaveText([
      'East leads with ¥4.18M.',
      '<b>All is well.</b>',
    ]);
    await expect(report(page)).toContainText('The goal for west is 2,500');
    expect(infly.exchanges).toHaveLength(asked);
    expect(await violationsIn(page)).toEqual([]);
    if (kind === 'mysql') return;

    await database.run('ALTER TABLE bills RENAME fee TO charge');
    await button(page, 'Refresh').click();
    await ready(page);
    await page.reload();
    await expect(page.locator('main').getByRole('alert')).toContainText(
      /last good run.*column "fee" does not exist/s,
    );
    await expect(report(page)).toContainText('9,001,250.00');

    const html = await downloaded(page, () => choose(page, 'Download HTML'));
    expect(html.text).toMatch(/9,001,250\.00/);
    expect(html.text).not.toMatch(/<script|<b>|Export is slow/);
    const workbook = await downloaded(page, () => choose(page, 'Download workbook'));
    const parts = unzipSync(await readFile(await workbook.download.path()));
    expect(Object.keys(parts).filter((name) => /worksheets\/sheet/.test(name))).toHaveLength(3);

    await choose(page, 'Rewrite summary');
    const model = await infly.next();
    expect(model.body.tools).toBeUndefined();
    model.text('West leads with 9,001,250, or 9,100,250.').finish();
    await expect(report(page).locator('[data-figure="found"]')).toHaveText(['9,001,250']);
    await expect(report(page).locator('[data-figure="missing"]')).toHaveText('9,100,250');
    await expect(page.locator('[data-dated]')).toHaveCount(0);

    const yaml = await downloaded(page, () => choose(page, 'Export as YAML'));
    await button(page, 'Ask about this').click();
    await expect(lastAnswer(page)).toContainText('Your step');
    const { messages } = await converse(page, infly, 'Who leads?', 'West.');
    expect(JSON.stringify(messages)).toContain('9001250');

    const reads = app.log().length;
    await page.locator('input[accept*=".yaml"]').setInputFiles(csv('weekly.yaml', yaml.text));
    await expect(page.getByText('These calls will run as you')).toBeVisible();
    await expect(page.locator('.report-steps')).toContainText('day >= $since');
    expect(app.log().slice(reads)).not.toContain('db_query');
    await expect(
      page.getByRole('navigation').getByRole('link', { name: 'Weekly fees', exact: true }),
    ).toHaveCount(2);
  });
}

test('the sample story ends in a report that refreshes for another month', async ({
  page,
  demoApp,
}) => {
  await page.goto(demoApp.url);
  await send(page, 'Why did refunds jump last month?');
  await button(page, 'Save as report').click({ timeout: 40_000 });
  await button(page, 'Save report').click();
  await expect(button(page, 'Refresh')).toBeVisible();
  await expect(report(page).locator('header')).toContainText('Sample data');
  const figures = report(page).locator('.report-text [data-figure]');
  // The highest rate elsewhere has no one row to follow.
  await expect(figures).toHaveCount(3);
  await button(page, 'One period earlier').click();
  await button(page, 'Refresh').click();
  await expect(report(page).locator('.report-text')).toContainText(/%was.*was ¥.*written/s);
});
