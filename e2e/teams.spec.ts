import { startOAuthMcp } from './servers/oauth-mcp';
import { enterAddress, signIn, signInPage, startOidc } from './servers/oidc';
import { NO_LIMITS, startApp } from './support/start-app';
import {
  test as base,
  button,
  chooseFromMenu,
  converse,
  expect,
  lastAnswer,
  send,
} from './support/test';
import { violationsIn } from './support/violations';
import { Visitor } from './support/visitor';

const test = base.extend({
  team: [
    async ({ inflyServer }, use) => {
      const [oidc, notes] = await Promise.all([startOidc(), startOAuthMcp()]);
      const mcpServers = { notes: { ...notes.source, users: ['ana@example.com'] } };
      const TOOLS_CONFIG = JSON.stringify({ mcpServers });
      const app = await startApp({ ...inflyServer.env, ...oidc.env, ...NO_LIMITS, TOOLS_CONFIG });
      await use({ url: app.url, notes });
      await Promise.all([app.stop(), oidc.close(), notes.close()]);
    },
    { scope: 'worker' },
  ],
  baseURL: ({ team }, use) => use(team.url),
});

const composer = (page) => page.locator('textarea[name="message"]');
const signInLink = (page) => page.getByRole('link', { name: 'Sign in' });

test('two people share a browser, and each finds only their own history and drafts', async ({
  page,
  context,
  infly,
  team,
}) => {
  await page.goto('/');
  await signInLink(page).click();
  await enterAddress(page, 'eve@elsewhere.test');
  await expect(page.getByText('eve@elsewhere.test may not use this chat.')).toBeVisible();
  expect(await violationsIn(page)).toEqual([]);
  await signInLink(page).click();
  await enterAddress(page, 'ana@example.com');
  await converse(page, infly, 'My salary', 'It is private.');
  const conversation = page.url();

  // Her session ends while she writes.
  await context.clearCookies({ name: 'infly-session' });
  await send(page, 'And my bonus?');
  await expect(page.getByText('You are not signed in.')).toBeVisible();
  await composer(page).fill('Half a thought');
  await page.reload();
  await signInLink(page).click();
  await expect(composer(page)).toHaveValue('Half a thought');
  await expect(page.getByText('And my bonus?')).toBeVisible();

  // Ben signs in beside her open tab.
  await context.clearCookies();
  const other = await context.newPage();
  await signInPage(other, team.url, 'ben@example.com');
  await expect(page.getByText('ben@example.com')).toBeVisible();
  await page.goto(conversation);
  await expect(page.getByText('ben@example.com')).toBeVisible();
  await expect(page.getByText('My salary')).toHaveCount(0);
  await expect(composer(page)).toHaveValue('');

  await button(page, 'Sign out').click();
  await expect(signInLink(other)).toBeVisible();
  await signInLink(page).click();
  await enterAddress(page, 'ana@example.com');
  await page.getByRole('link', { name: 'My salary' }).click();
  await expect(composer(page)).toHaveValue('Half a thought');
});

test('a card asks the person to connect, and the turn goes on with their tools', async ({
  page,
  context,
  infly,
  team,
}) => {
  await signInPage(page, team.url, 'ana@example.com');
  await send(page, 'Who am I in my notes?');
  (await infly.next()).call('notes_connect', {}).finish();
  await expect(button(page, 'Connect')).toBeVisible();
  await page.reload();
  const [consent] = await Promise.all([
    context.waitForEvent('page'),
    button(page, 'Connect').click(),
  ]);
  await enterAddress(consent, 'ana@notes.test');

  (await infly.next()).call('notes_whoami', {}).finish();
  const last = await infly.next();
  last.text('You are Ana.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  expect(team.notes.ran).toEqual(['whoami as ana@notes.test']);
  expect(JSON.stringify(last.body)).not.toContain(team.notes.issued[0].access_token);
  await expect.poll(() => consent.isClosed()).toBe(true);

  const connected = () =>
    page.evaluate(async () => (await (await fetch('/api/tools')).json()).connected);
  expect(await connected()).toEqual(['notes']);
  await chooseFromMenu(page, 'Settings');
  await button(page, 'Disconnect my account').click();
  await expect.poll(connected).toEqual([]);
});

test('a running turn and a limited source are one person’s, on any device', async ({
  infly,
  team,
}) => {
  const enter = (name) => signIn(new Visitor(team.url), `${name}@example.com`);
  const [laptop, phone, ben] = await Promise.all(['ana', 'ana', 'ben'].map(enter));
  const turn = await laptop.start('Hello', { resumable: true });
  const path = `/api/turns/${(await turn.until('data-turn')).data.id}`;
  (await infly.next()).text('Hi.').finish();
  await turn.toEnd();
  expect(await (await phone.fetch(path)).text()).toContain('Hi.');
  expect((await ben.fetch(path)).status).toBe(404);

  expect(await (await phone.fetch('/api/tools')).text()).toContain('notes');
  expect(await (await ben.fetch('/api/tools')).text()).not.toContain('notes');
  expect((await new Visitor(team.url).fetch('/api/tools')).status).toBe(401);
});
