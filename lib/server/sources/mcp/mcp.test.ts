import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '@/e2e/servers/listen';
import { REFERENCE_OVER_STDIO, REFERENCE_TOOLS, startMcp } from '@/e2e/servers/mcp';
import { deployTools, folderWith } from '@/e2e/support/deploy-tools';

const TOKEN = 'tok/en+0123456789';
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });
const say = (text) => ({ content: [{ type: 'text', text }] });

async function overHttp({ tools = {}, path = '/mcp' } = {}) {
  const mcp = await startMcp((server) => {
    for (const [name, run] of Object.entries(tools)) server.registerTool(name, {}, run);
  });
  onTestFinished(mcp.close);
  const ref = {
    url: mcp.url + path,
    headers: { Authorization: `Bearer ${TOKEN}` },
    include: [...REFERENCE_TOOLS, ...Object.keys(tools)],
  };
  return { mcp, ...(await deployTools({ mcpServers: { ref } })) };
}

test.each([
  ['stdio', () => deployTools({ mcpServers: { ref: REFERENCE_OVER_STDIO } })],
  ['HTTP', () => overHttp()],
  ['SSE', () => overHttp({ path: '/sse' })],
])('the reference server works over %s', async (_, deploy) => {
  const { source, call } = await deploy();
  const names = (await source('ref')).tools.map(({ name }) => name);
  expect(names.sort()).toEqual(REFERENCE_TOOLS.map((name) => `ref_${name}`).sort());

  expect((await call('ref_echo', { message: '你好' })).output).toBe('Echo: 你好');
  expect((await call('ref_get-structured-content', { location: 'Chicago' })).output).toEqual({
    temperature: expect.any(Number),
    conditions: expect.any(String),
    humidity: expect.any(Number),
  });

  const { output, forModel } = await call('ref_get-tiny-image');
  expect(output.images).toEqual([expect.stringMatching(/^data:image\/png;base64,iVBOR/)]);
  expect(JSON.stringify(forModel)).not.toContain('iVBOR');

  const progress = vi.fn();
  await call('ref_trigger-long-running-operation', { duration: 0.3, steps: 3 }, { progress });
  expect(progress).toHaveBeenCalledWith({ done: 1, total: 3 });
});

describe('over HTTP', () => {
  test('invalid arguments never reach the server', async () => {
    const { call, mcp } = await overHttp();
    expect((await call('ref_get-sum', { a: 'one' })).issues).toMatch(/"b".+arguments\/a/s);
    expect(mcp.calls).toEqual([]);
  });

  test('a tool asks first unless it declares itself read-only', async () => {
    const { tool } = await overHttp({ tools: { wipe: () => say('') } });
    expect((await tool('ref_wipe')).approval).toBe('required');
    expect((await tool('ref_echo')).approval).toBeUndefined();
  });

  test('isError is a failure, and an echoed credential goes no further', async () => {
    const tell = ({ requestInfo }) => say(`Sent ${requestInfo.headers.authorization}`);
    const fail = (extra) => ({ ...tell(extra), isError: true });
    const { call } = await overHttp({ tools: { tell, fail } });
    const detail = 'Sent Bearer [redacted]';
    expect(await call('ref_tell')).toEqual({ output: detail, forModel: detail });
    expect((await call('ref_fail')).problem).toMatchObject({ code: 'tool-reported-error', detail });
  });

  test('an SVG is not shown, and a link is not followed', async () => {
    const content = [
      { type: 'image', mimeType: 'image/svg+xml', data: btoa('<svg/>') },
      { type: 'resource_link', name: 'Report', uri: 'demo://report' },
    ];
    const { call } = await overHttp({ tools: { draw: () => ({ content }) } });
    const { output } = await call('ref_draw');
    expect(output).toBe('[image/svg+xml content, not shown]\nReport: demo://report');
  });

  test('a reply past the limit is refused', async () => {
    const { call } = await overHttp({ tools: { flood: () => say('x'.repeat(34_000_000)) } });
    expect((await call('ref_flood')).problem.code).toBe('reply-too-large');
  });

  test.each([
    ['source-server-error', (response) => response.writeHead(503).end('Busy')],
    ['source-interrupted', (response) => response.destroy()],
    [
      'source-interrupted',
      (response) => {
        response.writeHead(200, { 'content-type': 'text/event-stream' });
        response.write(': working\n\n', () => response.destroy());
        return true;
      },
    ],
  ])('a call that ends in %s is sent once', async (code, answer) => {
    const { call, mcp } = await overHttp({ tools: { wipe: () => say('') } });
    mcp.intercept = (_, response, body) => body?.method === 'tools/call' && answer(response);
    expect((await call('ref_wipe')).problem.code).toBe(code);
    expect(mcp.calls).toHaveLength(1);
  });

  test('a redirect to another host is not followed', async () => {
    const reached = vi.fn((_, response) => response.end());
    const other = await listen(reached);
    onTestFinished(other.close);
    const { source, mcp } = await overHttp();
    mcp.intercept = (_, response) => response.writeHead(307, { location: other.url }).end();
    expect((await source('ref')).problem.code).toBe('source-redirected');
    expect(reached).not.toHaveBeenCalled();
  });

  test('Stop reaches the server, and no session is left open', async () => {
    const stop = new AbortController();
    let served = new AbortController().signal;
    const wait = ({ signal }) => {
      served = signal;
      stop.abort();
      return new Promise(() => {});
    };
    const { call, mcp } = await overHttp({ tools: { wait } });
    await call('ref_wait', {}, { signal: stop.signal });
    await eventually(() => expect([served.aborted, mcp.sessions.size]).toEqual([true, 0]));
  });
});

describe('over stdio', () => {
  async function stubborn() {
    const folder = folderWith({});
    const own = {
      command: process.execPath,
      args: [resolve('e2e/fixtures/stubborn-mcp.js')],
      env: { API_TOKEN: TOKEN, DEBUG: 'true' },
    };
    const env = { INFLY_CHAT_DIR: folder, INF_OPENAPI_API_KEY: 'our-key' };
    return { folder, ...(await deployTools({ mcpServers: { own } }, env)) };
  }

  test('a server runs in the owner’s folder, without our environment, until it is closed', async () => {
    const { call, log, folder, closeToolSources } = await stubborn();
    const { pid, cwd, env } = (await call('own_describe')).output;
    expect(cwd).toBe(realpathSync(folder));
    const { HOME, LOGNAME, PATH, SHELL, TERM, USER, __CF_USER_TEXT_ENCODING, ...others } = env;
    expect(others).toEqual({ API_TOKEN: '[redacted]', DEBUG: 'true' });
    expect(log()).toContain('Starting with [redacted]');
    await closeToolSources();
    await eventually(() => expect(() => process.kill(pid, 0)).toThrow());
  });

  test('a reply past the limit fails its own call and no other', async () => {
    const { call } = await stubborn();
    const held = call('own_hold');
    expect((await call('own_flood')).problem.code).toBe('reply-too-large');
    await call('own_release');
    expect((await held).output).toBe('released');
  });

  test('a server is started again after a crash', async () => {
    const { call } = await stubborn();
    expect((await call('own_crash')).problem.code).toBe('source-interrupted');
    expect((await call('own_describe')).output.pid).toEqual(expect.any(Number));
  });

  test('a program that does not exist is shown as down', async () => {
    const { source } = await deployTools({ mcpServers: { own: { command: './no-such-program' } } });
    expect((await source('own')).problem).toMatchObject({
      code: 'source-not-started',
      detail: 'ENOENT',
    });
  });
});
