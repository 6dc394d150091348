import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { listen } from '@/e2e/servers/listen';
import { startMcp } from '@/e2e/servers/mcp';
import { NAME_FORM, newestServer } from '@/e2e/servers/newest-mcp.js';
import { deployTools } from '@/e2e/support/deploy-tools';
import { IDLE_MS, MAX_PER_VISITOR } from './session-pool';

const say = (text) => ({ content: [{ type: 'text', text }] });
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });
const ANN = { visitor: 'ann', conversation: 'one' };

/** `add` counts its calls in each session. */
async function shop(path = '/mcp') {
  const mcp = await startMcp((server) => {
    let items = 0;
    server.registerTool('add', {}, () => say(`${++items}`));
    server.registerTool('greet', {}, async () => {
      const { action, content } = await server.server.elicitInput(NAME_FORM);
      return say(content?.name ?? action);
    });
  });
  onTestFinished(mcp.close);
  const s = { url: mcp.url + path, include: ['add', 'greet'] };
  const deployed = await deployTools({ mcpServers: { s } });
  const add = async (context) => (await deployed.call('s_add', {}, context)).output;
  return { mcp, add, ...deployed };
}

describe.each(['/mcp', '/sse'])('a session at %s', (path) => {
  test('lasts for its conversation, and is nobody else’s', async () => {
    const { add } = await shop(path);
    expect((await Promise.all([add(ANN), add(ANN)])).sort()).toEqual(['1', '2']);
    expect(await add({ ...ANN, visitor: 'bob' })).toBe('1');
    expect(await add({ ...ANN, conversation: 'two' })).toBe('1');
    expect(await add({ visitor: 'ann' })).toBe('1');
    expect(await add(ANN)).toBe('3');
  });

  test('that the server forgot is replaced, and both readers are told once', async () => {
    const { add, call, mcp } = await shop(path);
    await add(ANN);
    await Promise.all([...mcp.sessions.values()].map((session) => session.close()));
    const { output, forModel } = await call('s_add', {}, { ...ANN, locale: 'zh' });
    expect(output).toEqual({ notice: expect.stringContaining('新会话'), result: '1' });
    expect(forModel.notice).toContain('had ended');
    expect(await add(ANN)).toBe('2');
    expect(mcp.calls).toHaveLength(3);
  });
});

test('one visitor’s many conversations close only their own sessions', async () => {
  const { add, mcp } = await shop();
  await add(ANN);
  for (let at = 0; at < MAX_PER_VISITOR + 2; at++)
    await add({ visitor: 'bob', conversation: `${at}` });
  await eventually(() => expect(mcp.sessions.size).toBe(MAX_PER_VISITOR + 1));
  expect(await add(ANN)).toBe('2');
  expect(await add({ visitor: 'bob', conversation: '0' })).toHaveProperty('notice');
});

test('an idle session is closed', async () => {
  const timers = vi.spyOn(globalThis, 'setTimeout');
  onTestFinished(() => timers.mockRestore());
  const { add, mcp } = await shop();
  await add(ANN);
  const [onIdle] = timers.mock.calls.find(([, delay]) => delay === IDLE_MS);
  onIdle();
  await eventually(() => expect(mcp.sessions.size).toBe(0));
});

async function newestOverHttp() {
  const { url, close } = await listen(
    toNodeHandler(createMcpHandler(newestServer, { legacy: 'reject' })),
  );
  onTestFinished(close);
  return deployTools({ mcpServers: { s: { url } } });
}

function newestOverStdio() {
  const s = { command: process.execPath, args: [resolve('e2e/fixtures/newest-stdio-mcp.js')] };
  return deployTools({ mcpServers: { s } });
}

test.each([
  ['an older server', shop],
  ['the newest revision over HTTP', newestOverHttp],
  ['the newest revision over stdio', newestOverStdio],
])('%s can ask the person, and is declined where nobody can answer', async (_, deploy) => {
  const { call, describeSources } = await deploy();
  const ask = vi.fn(async () => ({ action: 'accept', content: { name: '小安' } }));
  expect((await call('s_greet', {}, { ...ANN, ask })).output).toBe('小安');
  expect(ask.mock.calls).toEqual([
    [{ message: NAME_FORM.message, schema: NAME_FORM.requestedSchema }],
  ]);
  expect((await call('s_greet', {}, ANN)).output).toBe('decline');
  expect(describeSources()).toEqual([
    { name: 's', health: 'up', instructions: expect.any(String) },
  ]);
});

describe('an older server’s question', () => {
  /** `greet` waits, asks whom to greet in `place`, and says both. `idle` only waits. */
  async function desk() {
    const mcp = await startMcp((server) => {
      const inputSchema = { place: z.string(), wait: z.number(), isTied: z.boolean().optional() };
      server.registerTool(
        'ask',
        { inputSchema },
        async ({ place, wait, isTied }, { requestId }) => {
          await sleep(wait);
          const options = isTied ? { relatedRequestId: requestId } : {};
          const { content } = await server.server.elicitInput(
            { ...NAME_FORM, message: place },
            options,
          );
          return say(`${place}:${content?.name}`);
        },
      );
      server.registerTool('idle', {}, () => sleep(600, say('rested')));
    });
    onTestFinished(mcp.close);
    const s = { url: `${mcp.url}/mcp`, include: ['ask', 'idle'] };
    const { call } = await deployTools({ mcpServers: { s } });
    await call('s_idle', {}, ANN);
    const answer = (name) => () => sleep(400, { action: 'accept', content: { name } });
    const ask = async (place, input) =>
      (await call('s_ask', { place, ...input }, { ...ANN, ask: answer(place) })).output;
    return { ask, idle: () => call('s_idle', {}, ANN) };
  }

  test('is answered from its own card when two calls ask', async () => {
    const { ask } = await desk();
    const both = (input) => Promise.all([ask('east', input), ask('west', input)]);
    expect(await both({ wait: 300, isTied: true })).toEqual(['east:east', 'west:west']);
    // On a busy machine even these can't be told apart, but none gets the other's answer.
    for (const output of await both({ wait: 0 })) {
      expect(output.result ?? output).toMatch(output.notice ? /:undefined$/ : /^(\w+):\1$/);
    }
  });

  test('waits for another call to end', async () => {
    const { ask, idle } = await desk();
    expect((await Promise.all([idle(), ask('east', { wait: 100 })]))[1]).toBe('east:east');
  });

  test('that could be either call’s is declined, and its card says so', async () => {
    const { ask } = await desk();
    const outputs = await Promise.all([ask('east', { wait: 900 }), ask('west', { wait: 900 })]);
    expect(outputs.map(({ notice }) => notice).join()).toContain('declined unseen');
    for (const output of outputs) {
      expect(output.result ?? output).toMatch(output.notice ? /:undefined$/ : /^(\w+):\1$/);
    }
  });
});

test('an older server that fails when asked for its revision still works', async () => {
  const { add, mcp } = await shop();
  mcp.intercept = (_, response, body) =>
    body?.method === 'server/discover' && response.writeHead(500).end();
  expect(await add(ANN)).toBe('1');
});
