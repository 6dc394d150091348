import { expect, onTestFinished, test, vi } from 'vitest';
import { startOAuthMcp } from '@/e2e/servers/oauth-mcp';
import { visitIssuer } from '@/e2e/servers/oidc';
import { deployTools, SIGN_IN } from '@/e2e/support/deploy-tools';

const CALLBACK = 'http://127.0.0.1:3000/api/auth/connect/callback';
const [ana, ben] = ['ana', 'ben'].map((id) => ({ id, email: `${id}@example.com` }));

async function deploy(options = { listsFreely: true }, settings = {}) {
  const server = await startOAuthMcp(options);
  onTestFinished(server.close);
  const notes = { ...server.source, ...settings };
  const deployed = await deployTools({ mcpServers: { notes, twin: notes } }, SIGN_IN);
  const { Connection } = await import('./connection');
  const { getConfig } = await import('@/lib/server/config/config');
  const connectionOf = (user) => new Connection(getConfig().tools.sources[0], user);
  const consent = async (user) => {
    const back = await visitIssuer(await connectionOf(user).begin(CALLBACK), user.email);
    return Object.fromEntries(back.searchParams);
  };
  const connect = async (user) => connectionOf(user).finish(await consent(user));
  /** The person connects whenever they are asked to. */
  const as = (user) => ({
    user,
    visitor: user.id,
    conversation: 'chat',
    ask: vi.fn(async ({ isConnected }) => {
      expect(await isConnected()).toBe(false);
      await connect(user);
      return { action: (await isConnected()) ? 'accept' : 'cancel' };
    }),
  });
  return { ...deployed, server, as, connect, consent, connectionOf };
}

test('a call waits for the person to connect, then runs once, as them', async () => {
  const { call, as, server } = await deploy();
  const context = as(ana);
  await call('notes_publish', {}, context);
  await call('notes_whoami', {}, context);
  await call('notes_whoami', {}, as(ben));
  expect(context.ask).toHaveBeenCalledOnce();
  expect(server.ran).toEqual([
    'publish as ana@example.com',
    'whoami as ana@example.com',
    'whoami as ben@example.com',
  ]);
});

test('nothing runs if the person declines, or can’t be asked', async () => {
  const { call, as, server } = await deploy();
  const answer = async (ask) => (await call('notes_publish', {}, { ...as(ana), ask })).problem.code;
  expect(await answer(async () => ({ action: 'decline' }))).toBe('connect-declined');
  expect(await answer(undefined)).toBe('connect-needed');
  expect(server.ran).toEqual([]);
});

test('a token is in no result, log or stored value, and serves no other source', async () => {
  const { call, as, server, log } = await deploy();
  const state = await (await import('@/lib/server/state/shared-state')).sharedState();
  const stored = vi.spyOn(state, 'set');
  const result = await call('notes_whoami', {}, as(ana));
  expect(result.output).toEqual({ email: ana.email, token: '[redacted]' });
  const [{ access_token, refresh_token }] = server.issued;
  const seen = JSON.stringify([result, log(), stored.mock.calls]);
  for (const token of [access_token, refresh_token]) expect(seen).not.toContain(token);
  const other = await call('twin_whoami', {}, { ...as(ana), ask: undefined });
  expect(other.problem.code).toBe('connect-needed');
});

test('a consent counts once, and only for the person who began it', async () => {
  const { consent, connectionOf } = await deploy();
  const answer = await consent(ana);
  await expect(connectionOf(ben).finish(answer)).rejects.toMatchObject({ code: 'connect-stale' });
  await connectionOf(ana).finish(answer);
  await expect(connectionOf(ana).finish(answer)).rejects.toMatchObject({ code: 'connect-stale' });
});

test('an expired token is refreshed unasked, and a revoked one is asked for again', async () => {
  const { call, as, server, connect } = await deploy();
  await connect(ana);
  const context = as(ana);
  server.expireTokens();
  await Promise.all(
    ['a', 'b', 'c'].map((conversation) => call('notes_whoami', {}, { ...context, conversation })),
  );
  expect([server.ran.length, server.issued.length]).toEqual([3, 2]);
  expect(context.ask).not.toHaveBeenCalled();

  await server.revokeGrants();
  await call('notes_whoami', {}, context);
  expect(context.ask).toHaveBeenCalledOnce();
  expect(server.ran).toHaveLength(4);
});

test('a tool that needs a further scope asks for it, beside those already given', async () => {
  const { call, as, server, connect } = await deploy({ listsFreely: true, scoped: true });
  await connect(ana);
  await call('notes_publish', {}, as(ana));
  expect(server.ran).toEqual(['publish as ana@example.com']);
  expect(server.issued.map(({ scope }) => scope)).toEqual(['notes', 'notes notes:write']);
});

test('a connection outlasts its authorisation server being down', async () => {
  const { call, as, server, connect, connectionOf } = await deploy();
  await connect(ana);
  server.expireTokens();
  await server.authority.close();
  expect((await call('notes_whoami', {}, as(ana))).problem.code).toBe('connections-unavailable');
  expect(await connectionOf(ana).token()).toBeDefined();
});

test('a server that registers no clients takes the configured one', async () => {
  const clients = [
    {
      client_id: 'chat',
      client_secret: 'own-secret',
      redirect_uris: [CALLBACK],
      grant_types: ['authorization_code', 'refresh_token'],
    },
  ];
  const oauth = { clientId: 'chat', clientSecret: 'own-secret', scope: 'notes' };
  const { call, as } = await deploy({ listsFreely: true, clients }, { oauth });
  expect((await call('notes_whoami', {}, as(ana))).output.email).toBe(ana.email);
});

test('a server that lists nothing without a token is connected first, by each person', async () => {
  const { listTools, overview, as } = await deploy({ listsFreely: false });
  await overview();
  const toolsOf = async (user) =>
    (await listTools(user)).filter(({ source }) => source?.name === 'notes');
  const namesOf = async (user) => (await toolsOf(user)).map(({ spec }) => spec.name);
  await expect.poll(() => namesOf(ana)).toEqual(['notes_connect']);

  const [connect] = await toolsOf(ana);
  const { output } = await connect.check({}).run(as(ana));
  expect(output).toMatchObject({ connected: 'notes', tools: 2 });
  expect(await namesOf(ana)).toEqual(['notes_whoami', 'notes_publish']);
  await expect.poll(() => namesOf(ben)).toEqual(['notes_connect']);
});
