import writeXlsxFile from 'write-excel-file/node';

import { DATABASES } from '../servers/databases';
import { startGitea } from '../servers/gitea';
import { startInfly } from '../servers/infly';
import { startApp } from '../support/start-app';
import { attach, button, expect, lastAnswer, NO_LIMITS, send, test } from '../support/test';

test.use({ baseURL: undefined });

const REPO = { owner: 'acme', repo: 'desk' };

test('on a real Gitea, 200 timelines become one table and 47 tickets close with one approval', async ({
  page,
  infly,
  own,
}) => {
  test.setTimeout(600_000);
  const gitea = await own(startGitea(400));
  const include = ['issueListIssues', 'issueEditIssue', 'issueGetCommentsAndTimeline'];
  const TOOLS_CONFIG = JSON.stringify({ openapi: { g: { ...gitea.source, include } } });
  const app = await own(
    startApp({ ...infly.env, ...NO_LIMITS, ACCESS_CODE: 'open sesame', TOOLS_CONFIG }),
  );
  await page.request.post(`${app.url}/api/access`, { data: { code: 'open sesame' } });
  for (let number = 1; number <= 200; number++)
    await gitea.api(`/repos/acme/desk/issues/${number}/comments`, 'POST', { body: 'Seen again.' });
  await page.goto(app.url);

  await send(page, 'Get the history of the first 200 tickets');
  const list = { tool: 'g_issueListIssues', arguments: { ...REPO, state: 'all' } };
  (await infly.next()).call('fetch_all_pages', list).finish();
  (await infly.next())
    .call('call_for_each', {
      tool: 'g_issueGetCommentsAndTimeline',
      sql: 'SELECT number AS index, title FROM t1 WHERE number <= 200',
      arguments: REPO,
    })
    .finish();
  const model = await infly.next();
  expect(model.body.messages.at(-1).content).toContain('200 done');
  model.text('There are 400 tickets, and the first 200 have their history above.').finish();
  await expect(lastAnswer(page).locator('[data-figure="found"]').first()).toHaveText('400');
  // A token is three characters or more of such text.
  for (const { body } of infly.exchanges) expect(JSON.stringify(body).length).toBeLessThan(18_000);

  const countClosed = async () =>
    Number((await gitea.api('/repos/acme/desk/issues?state=closed')).headers.get('x-total-count'));
  const before = await countClosed();
  await send(page, 'Close the oldest 47');
  (await infly.next())
    .call('call_for_each', {
      tool: 'g_issueEditIssue',
      sql: "SELECT number AS index, title AS ticket, state AS now FROM t1 WHERE state = 'open' ORDER BY 1 LIMIT 47",
      arguments: { ...REPO, state: 'closed' },
    })
    .finish();
  await button(page, 'Approve 47 rows').click();
  (await infly.next()).text('Closed 47.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  expect(await countClosed()).toBe(before + 47);
});

test('a report of a real Gitea, a database and a workbook follows all three, with the model off', async ({
  page,
  own,
}) => {
  test.setTimeout(600_000);
  const [gitea, database, infly] = await Promise.all([
    own(startGitea(120)),
    own(DATABASES.postgres()),
    startInfly(),
  ]);
  await database.run(
    "CREATE TABLE rates (state text, rate numeric); INSERT INTO rates VALUES ('open', 2.5), ('closed', 1)",
  );
  const TOOLS_CONFIG = JSON.stringify({
    openapi: { g: { ...gitea.source, include: ['issueListIssues'], public: true } },
    databases: { db: { url: database.url, public: true } },
  });
  const app = await own(
    startApp({ ...infly.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true', TOOLS_CONFIG }),
  );
  const workbook = async (hours) => ({
    name: 'hours.xlsx',
    mimeType: 'application/octet-stream',
    buffer: await writeXlsxFile([
      ['state', 'hours'],
      ['open', hours],
      ['closed', 1],
    ]).toBuffer(),
  });
  await page.goto(app.url);
  await attach(page, await workbook(4));
  await send(page, 'What does the backlog cost?');
  (await infly.next())
    .call('fetch_all_pages', { tool: 'g_issueListIssues', arguments: { ...REPO, state: 'all' } })
    .finish();
  (await infly.next()).call('db_query', { sql: 'SELECT * FROM rates' }).finish();
  const sql =
    'SELECT state, count(*) AS tickets, sum(hours * rate) AS cost FROM t2 JOIN t1 USING (state) JOIN t3 USING (state) GROUP BY 1';
  (await infly.next()).call('query_data', { sql }).finish();
  (await infly.next()).text('The 107 open tickets cost ¥1,070.').finish();
  await button(page, 'Save as report').click();
  await button(page, 'Save report').click();
  await expect(button(page, 'Refresh')).toBeVisible();
  await expect(page.locator('main .report-text')).toHaveText('The 107 open tickets cost ¥1,070.');

  await infly.close();
  for (const number of [1, 2])
    await gitea.api(`/repos/acme/desk/issues/${number}`, 'PATCH', { state: 'closed' });
  await database.run("UPDATE rates SET rate = 3 WHERE state = 'open'");
  await page.getByLabel('hours.xlsx').setInputFiles(await workbook(5));
  await button(page, 'Refresh').click();
  await expect(page.locator('main .report-text [data-figure]')).toHaveText(['105', '¥1,575']);
});
