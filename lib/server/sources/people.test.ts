// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the configuration writes placeholders so.
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '@/e2e/servers/listen';
import { startMcp } from '@/e2e/servers/mcp';
import { deployTools, folderWith, SIGN_IN } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';

const [ana, ben] = ['ana', 'ben'].map((id) => ({ id, email: `${id}@example.com` }));
const as = (user) => ({ user, visitor: user.id, conversation: 'chat' });
const headers = { 'x-team': 'blue', 'x-user': 'id=${user.id}; email=${user.email}' };

async function startApi(operations = 1) {
  const received = [];
  const get = (index) => ({
    operationId: `salary${index}`,
    summary: `Reads a salary of the kind ${index}`,
    parameters: ['x-note', 'x-user'].map((name) => ({ name, in: 'header', schema: {} })),
  });
  const paths = Array.from({ length: operations }, (_, at) => [`/s${at}`, { get: get(at) }]);
  const server = await listen((request, response) => {
    received.push(request.headers);
    response.end(JSON.stringify({ openapi: '3.1.0', paths: Object.fromEntries(paths) }));
  });
  onTestFinished(server.close);
  return { spec: `${server.url}/spec`, received };
}

test('an API is told who calls, as text, and is listed for nobody in particular', async () => {
  const { spec, received } = await startApi();
  const { call, tool } = await deployTools({ openapi: { pay: { spec, headers } } }, SIGN_IN);
  expect(Object.keys((await tool('pay_salary0')).parameters.properties)).toEqual(['x-note']);
  expect(received[0]['x-team']).toBe('blue');
  expect(received[0]).not.toHaveProperty('x-user');

  await call('pay_salary0', { 'x-note': '${user.id}' }, as(ana));
  expect(received.at(-1)).toMatchObject({
    'x-user': 'id=ana; email=ana@example.com',
    'x-note': '${user.id}',
  });
  await call('pay_salary0', {}, as({ id: '$&;\r\n${user.email}', email: '李@example.com' }));
  expect(received.at(-1)['x-user']).toBe(
    'id=$&%3B%0D%0A${user.email}; email=%E6%9D%8E@example.com',
  );
  expect((await call('pay_salary0', {}, { visitor: 'script' })).problem.code).toBe('person-needed');
});

test('an MCP server is told who calls', async () => {
  const mcp = await startMcp();
  onTestFinished(mcp.close);
  const seen = [];
  mcp.intercept = (request, _, body) => {
    if (body?.method?.startsWith('tools/')) seen.push([body.method, request.headers['x-user']]);
  };
  const mcpServers = { crm: { url: `${mcp.url}/mcp`, headers } };
  const { call } = await deployTools({ mcpServers }, SIGN_IN);
  for (const user of [ana, ben]) await call('crm_echo', { message: 'Hi' }, as(user));
  expect(seen).toEqual([
    ['tools/list', undefined],
    ['tools/call', 'id=ana; email=ana@example.com'],
    ['tools/call', 'id=ben; email=ben@example.com'],
  ]);
});

test('a limited source can’t be seen, found or called by anyone else', async () => {
  const [pay, open] = [await startApi(400), await startApi(400)];
  const openapi = {
    pay: { spec: pay.spec, users: ['Ana@example.com'] },
    open: { spec: open.spec },
  };
  await deployTools({ openapi }, SIGN_IN);
  const { runningSources } = await import('./running-sources');
  await Promise.all(runningSources(ana).map((source) => source.check()));
  const { playTurn } = await import('@/e2e/support/play-turn');
  const calls = [
    ['search_tools', { query: 'pay salary7' }],
    ['pay_salary7', {}],
  ];
  const play = (user) => playTurn([question('Go')], calls, { user });

  const before = pay.received.length;
  const refused = await play(ben);
  expect(JSON.stringify([refused.requests[0], refused.told[0]])).not.toMatch(/\bpay[_\b:]/);
  expect(pay.received).toHaveLength(before);
  expect(runningSources(ben).map(({ config }) => config.name)).toEqual(['open']);

  expect((await play(ana)).told[0]).toContain('pay_salary7');
  expect(pay.received).toHaveLength(before + 1);
});

test('the owner’s own tools are given the person', async () => {
  const code = `import { tool, jsonSchema } from 'ai';
    export const me = tool({ inputSchema: jsonSchema({ type: 'object' }), execute: (_, { context }) => context.user });`;
  const INFLY_CHAT_DIR = folderWith({ 'own.ts': code });
  const config = { modules: { own: { path: 'own.ts' } } };
  await (await deployTools(config, { ...SIGN_IN, INFLY_CHAT_DIR })).overview();
  const { playTurn } = await import('@/e2e/support/play-turn');
  const { told } = await playTurn([question('Go')], [['own_me', {}]], { user: ana });
  expect(JSON.parse(told[0])).toEqual(ana);
});
