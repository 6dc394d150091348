import { estimateTokens } from '../../lib/core/context/estimate-tokens';
import { startGitea } from '../servers/gitea';
import { startApp } from '../support/start-app';
import { button, expect, lastAnswer, NO_LIMITS, send, test } from '../support/test';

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
  const tokens = infly.exchanges.map(({ body }) =>
    estimateTokens(JSON.stringify([body.messages, body.tools])),
  );
  console.log(`Estimated tokens of each request: ${tokens.join(', ')}`);
  expect(Math.max(...tokens)).toBeLessThan(6000);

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
