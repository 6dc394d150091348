import { stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort, listen } from '@/e2e/servers/listen';
import { startMcp } from '@/e2e/servers/mcp';
import { deployTools } from '@/e2e/support/deploy-tools';
import { toolNamer } from '@/lib/server/config/tools/tool-names';

const PETSTORE = 'node_modules/@readme/oas-examples/3.0/json/petstore.json';

async function serving(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

const echoAt = (url, more) => ({ url: `${url}/mcp`, include: ['echo'], ...more });
const namesOf = (tools) => tools.map(({ spec }) => spec.name);
const anyApi = async () => (await serving(listen((_, response) => response.end()))).url;

async function doctor() {
  const { runDoctor } = await import('@/lib/cli/doctor/run-doctor');
  const lines = [];
  const passed = await runDoctor((line) => lines.push(stripVTControlCharacters(line)));
  return { passed, report: lines.join('\n') };
}

test('the first chat gets a healthy source’s tools, and does not wait out one that hangs', async () => {
  const [healthy, hanging] = [await serving(startMcp()), await serving(listen(() => {}))];
  const { listTools, listReadyTools, log } = await deployTools({
    mcpServers: { good: echoAt(healthy.url), stuck: echoAt(hanging.url) },
    openapi: { pets: { spec: PETSTORE, baseUrl: hanging.url } },
  });
  expect(namesOf(listReadyTools())).not.toContain('good_echo');
  const names = namesOf(await listTools());
  expect(names.filter((name) => /^(good|stuck|pets)_/.test(name))).toEqual(['good_echo']);
  expect(log()).not.toContain('tool-source-down');
  expect(await Promise.race([listTools(), new Promise(setImmediate)])).toHaveLength(names.length);
});

test('a source that hangs or refuses is shown as down', async () => {
  const hanging = await serving(listen(() => {}));
  const closed = `http://127.0.0.1:${await freePort()}`;
  const { overview } = await deployTools({
    mcpServers: {
      a: echoAt(hanging.url),
      b: { url: `${hanging.url}/sse` },
      c: echoAt(closed),
      f: { url: `${closed}/sse` },
    },
    openapi: { d: { spec: hanging.url }, e: { spec: PETSTORE, baseUrl: closed } },
  });
  const { sources } = await overview();
  expect(sources.slice(1).map(({ problem }) => problem.code.replace('source-', ''))).toEqual([
    ...['silent', 'silent', 'unreachable', 'unreachable'],
    ...['silent', 'unreachable'],
  ]);
  expect(JSON.stringify(sources)).not.toContain('127.0.0.1');
});

test('a failed call takes a source down, and it comes back by itself', async () => {
  const mcp = await serving(startMcp());
  const { call, tool, log } = await deployTools({ mcpServers: { ref: echoAt(mcp.url) } });
  await tool('ref_echo');
  mcp.intercept = (_, response) => response.writeHead(502).end();
  await call('ref_echo', { message: 'a' });
  await vi.waitFor(async () => expect(await tool('ref_echo')).toBeUndefined(), 10_000);
  mcp.intercept = undefined;
  await vi.waitFor(() => expect(log()).toMatch(/source-down.+source-up/s), 10_000);
  expect((await call('ref_echo', { message: 'b' })).output).toBe('Echo: b');
});

test('a public deployment offers only public sources', async () => {
  const { url } = await serving(startMcp());
  const mcpServers = { open: echoAt(url, { public: true }), inner: echoAt(url) };
  const { overview, tool } = await deployTools({ mcpServers }, { PUBLIC_ACCESS: 'true' });
  expect(JSON.stringify(await overview())).not.toContain('inner');
  expect([await tool('open_echo'), await tool('inner_echo')]).toEqual([
    expect.anything(),
    undefined,
  ]);
  expect((await doctor()).report).toMatch(/warn +inner +Not offered/);
});

test('the owner overrules who asks first, and the doctor finds a name that is wrong', async () => {
  const approval = { pets_addPet: false, pets_logoutUser: true, get_time: true, addPet: true };
  const { tool } = await deployTools({
    openapi: { pets: { spec: PETSTORE, baseUrl: await anyApi() } },
    approval,
  });
  expect((await tool('pets_addPet')).approval).toBeUndefined();
  expect((await tool('pets_logoutUser')).approval).toBe('required');
  expect((await tool('get_time')).approval).toBe('required');

  const { passed, report } = await doctor();
  expect(report).toMatch(/ok +pets +.*pets_updatePet \(asks first\)/);
  expect(report).toMatch(/fail +Approval .+: addPet\./);

  expect(passed).toBe(false);
});

test('names are valid and unique, whatever the sources call their tools', () => {
  const unit = fc.constantFrom('a', 'b', '_', '.', '订', 'time', 'a_b', 'x'.repeat(40));
  const ids = fc.uniqueArray(fc.string({ unit, maxLength: 3 }), { maxLength: 30 });
  const neighbours = {
    builtInNames: ['get_time'],
    sourceNames: ['get', 'a', 'a_b', '订单', '1 b'],
  };
  const property = fc.property(ids, (given) => {
    const names = neighbours.sourceNames.flatMap((source) =>
      given.map(toolNamer(source, given, neighbours)),
    );
    for (const name of names) expect(name).toMatch(/^[a-z_][\w-]{0,63}$/i);
    expect(new Set(['get_time', ...names]).size).toBe(names.length + 1);
  });
  fc.assert(property, { seed: 1 });
});
