import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { startInfly } from '@/e2e/servers/infly';
import { folderWith, SIGN_IN } from '@/e2e/support/deploy-tools';
import { testableCalls, writeCase } from '@/lib/core/eval-cases/write-case';
import { parseYaml } from '@/lib/core/yaml/parse-yaml';
import { defineTool } from '@/lib/tools/define-tool';
import { builtInTools } from '@/lib/tools/registry';
import { disarm } from './disarm';
import { readCases } from './read-cases';

const SUM = writeCase({
  prompt: '1+1',
  calls: [{ tool: 'calculate', args: { expression: '1+1' } }],
});

/** `script` holds the model's calls for each step of a turn. After them it answers. */
async function setUp(cases, script) {
  const folder = await mkdtemp(join(tmpdir(), 'eval-'));
  const file = join(folder, 'cases.yaml');
  await writeFile(file, cases);
  const infly = await startInfly((exchange) => {
    const { messages } = exchange.body;
    const turn = messages.slice(messages.findLastIndex(({ role }) => role === 'user'));
    const call = script[turn.filter(({ role }) => role === 'assistant').length];
    (call ? exchange.call(...call) : exchange.text('Done.')).finish();
  });
  onTestFinished(() => Promise.all([infly.close(), rm(folder, { recursive: true })]));
  return { folder, file, infly };
}

async function runCases(cases, script, args = ['--runs', '2'], settings = {}) {
  const { file, infly } = await setUp(cases, script);
  vi.resetModules();
  const env = {
    ...infly.env,
    INF_MODEL: '',
    REDIS_URL: '',
    TOOLS_CONFIG: '{}',
    ...(!script && { INF_OPENAPI_API_KEY: '' }),
    MODELS_CONFIG: '{}',
    ...settings,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { runEval } = await import('./run-eval');
  const [lines, statuses] = [[], []];
  const code = await runEval([file, ...args], {
    print: (text) => lines.push(text),
    status: (text) => statuses.push(text),
  });
  return { code, report: stripVTControlCharacters(lines.join('\n')), statuses, infly };
}

test('an earlier write is taken to have answered as it did, and nothing is audited', async () => {
  const logged = vi.spyOn(console, 'log').mockImplementation(() => {});
  const given = { prompt: 'Again', earlier: ['First'], calls: [{ tool: 'get_time' }] };
  const cases =
    writeCase({ ...given, approved: { get_time: ['Noon, as approved'] } }) + writeCase(given);
  const TOOLS_CONFIG = '{"approval": {"get_time": true}}';
  const { code, infly } = await runCases(cases, [['get_time', {}]], ['--runs', '1'], {
    TOOLS_CONFIG,
  });
  const sent = infly.exchanges.map(({ body }) => JSON.stringify(body.messages)).join('\n');
  expect(sent).toMatch(/Noon, as approved.*Again/);
  expect(sent).toMatch(/declined.*Again/);
  expect([code, logged.mock.calls.join()]).toEqual([0, expect.not.stringContaining('audit')]);
});

test('a case about a tool that only some people have is skipped', async () => {
  const TOOLS_CONFIG = JSON.stringify({
    modules: { hr: { path: 'none.ts', users: ['ana@example.com'] } },
  });
  const cases = SUM + writeCase({ prompt: 'My leave', calls: [{ tool: 'hr_leave' }] });
  const script = [['calculate', { expression: '1+1' }]];
  const { code, report } = await runCases(cases, script, ['--runs', '1'], {
    ...SIGN_IN,
    TOOLS_CONFIG,
  });
  expect(report).toContain('Skipped, as only a signed-in person has hr_leave');
  expect(code).toBe(0);
});

test('a case of two steps and an earlier question passes, with progress and cost', async () => {
  const cases = writeCase({
    prompt: 'Again',
    earlier: ['First'],
    calls: [{ tool: 'get_time' }, { tool: 'calculate' }],
  });
  const { code, report, statuses, infly } = await runCases(cases, [
    ['calculate', { expression: '6*7' }],
    ['get_time', {}],
  ]);
  expect(report).toMatch(/ok +2\/2 .+ ¥0\.0*[1-9]\d* +First → Again/);
  expect(report).toContain('Score of inf-chat-int-v1 at 127.0.0.1');
  expect(statuses.at(-1)).toContain('2/2 runs');
  expect(JSON.stringify(infly.exchanges.at(-1).body.messages)).toMatch(/First.+42.+Again/);
  expect(code).toBe(0);
});

test.each([
  [SUM, [['calculate', { expression: '2+2' }]], '2× wrong call: calculate {"expression":"2+2"}'],
  [SUM, [], '2× missing call: calculate'],
  [
    SUM,
    [
      ['calculate', {}],
      ['calculate', { expression: '1+1' }],
    ],
    '2× invalid call: calculate {}',
  ],
  ['- {prompt: Hi, calls: []}', [['get_time', {}]], '2× wrong call: get_time'],
])('fault %# fails the run', async (cases, script, fault) => {
  const { code, report } = await runCases(cases, script);
  expect(report).toContain(fault);
  expect(code).toBe(1);
});

test('a case that never passes fails the run, whatever the threshold', async () => {
  const cases = `${SUM}- {prompt: Hi, calls: []}`;
  const { code, report } = await runCases(
    cases,
    [['calculate', { expression: '1+1' }]],
    ['--runs', '1', '--threshold', '0.1'],
  );
  expect(report).toMatch(/Meets the threshold.+never passed/s);
  expect(code).toBe(1);
});

test('a case can attach a file, and check the result of its SQL and the answer', async () => {
  const withResult = (result, answer) =>
    JSON.stringify({
      prompt: 'Count',
      files: [resolve('evals/sample-orders.csv')],
      calls: [{ tool: 'query_data', result }],
      answer,
    });
  const cases = [
    withResult([[120]], 'done'),
    withResult([[121]], 'done'),
    withResult([[120]], 120),
  ];
  const script = ['SELECT nope FROM t1', 'SELECT count(*), 1 FROM t1'].map((sql) => [
    'query_data',
    { sql },
  ]);
  const { report } = await runCases(`[${cases}]`, script, ['--runs', '1']);
  expect(report).toMatch(
    /ok +1\/1.+fail +0\/1.+with the result \[\[121]].+fail +0\/1.+does not hold 120/s,
  );
});

test('models are compared in one offline file, in which their words stay text', async () => {
  const page = join(folderWith({}), 'report.html');
  const args = ['--runs', '1', '--models', 'inf-chat-int-v1, inf-chat-v1', '--report', page];
  const { infly, code } = await runCases(SUM, [['calculate', { expression: '<img src=x>' }]], args);
  expect(new Set(infly.exchanges.map(({ body }) => body.model))).toEqual(
    new Set(['inf-chat-int-v1', 'inf-chat-v1']),
  );
  const html = await readFile(page, 'utf8');
  expect(html).toMatch(/inf-chat-int-v1.+0%.+inf-chat-v1.+Expected.+1\+1.+&lt;img src=x&gt;/s);
  expect(html).not.toMatch(/<(img|script|link)|https?:|refresh/);
  expect(code).toBe(1);
  expect(await runCases(SUM, [], ['--models', 'gpt'])).toMatchObject({
    code: 2,
    report: expect.stringContaining('inf-chat-v1'),
  });
});

test('a cost is unknown without a price or without usage, and an error has no time', async () => {
  const lab = await startInfly((exchange) => {
    const { model } = exchange.body;
    if (model === 'broken') return exchange.json(400, { error: { message: 'No.' } });
    if (model !== 'silent') return exchange.text('Hi.').finish();
    exchange.text('Hi.').delta({}, 'stop').frame('[DONE]').response.end();
  }, '');
  const price = { input: 10, output: 50 };
  const models = [{ id: 'priced', price }, 'unpriced', { id: 'silent', price }, 'broken'];
  const config = { providers: { lab: { baseUrl: `${lab.url}/v1`, models } } };
  onTestFinished(() => lab.close());

  const page = join(folderWith({}), 'report.html');
  const ids = 'lab/priced,lab/unpriced,lab/silent,lab/broken';
  const args = ['--runs', '1', '--models', ids, '--report', page];
  await runCases('- {prompt: Hi, calls: []}', [], args, { MODELS_CONFIG: JSON.stringify(config) });
  const html = await readFile(page, 'utf8');
  const costs = [...html.matchAll(/Total cost<\/dt><dd>(.+?)</g)].map(([, cost]) => cost);
  expect(costs).toEqual(['¥0.0030', 'unknown', 'unknown', 'unknown']);
  expect(html).toMatch(/broken<\/h2>.+Median time<\/dt><dd>–.+Fails: 1 case never passed/s);
});

test('a model that fails does not pass a case that expects no call', async () => {
  const { code, report } = await runCases('- {prompt: Hi, calls: []}', undefined, undefined, {
    INF_OPENAPI_API_KEY: 'wrong',
  });
  expect(report).toContain('2× error:');
  expect(code).toBe(1);
});

test('the command exits with 1 when the model calls the wrong tool', async () => {
  const { folder, infly } = await setUp(SUM, [['get_time', {}]]);
  const { code, stdout } = await promisify(execFile)(
    process.execPath,
    [
      resolve('node_modules/tsx/dist/cli.mjs'),
      '--conditions=react-server',
      resolve('scripts/eval.ts'),
      'cases.yaml',
    ],
    {
      cwd: folder,
      env: { ...infly.env, NO_COLOR: '1', TSX_TSCONFIG_PATH: resolve('tsconfig.json') },
    },
  ).catch((error) => error);
  expect(stdout).toMatch(/3× wrong call: get_time.+0 of 3 runs passed.+Under the threshold/s);
  expect(code).toBe(1);
});

test('a tool that needs approval is judged but never run, even by a turn that tried', async () => {
  const run = vi.fn();
  const refund = defineTool({
    name: 'refund',
    description: 'Refund',
    input: z.object({ id: z.string() }),
    approval: 'required',
    run,
  });
  vi.doMock('@/lib/server/tools/registry', async (original) => ({
    ...(await original()),
    listTools: async () => [refund],
  }));
  onTestFinished(() => vi.doUnmock('@/lib/server/tools/registry'));

  const cases = writeCase({
    prompt: 'Yes, do it',
    earlier: ['Refund 7'],
    calls: [{ tool: 'refund', args: { id: '7' } }],
  });
  expect((await runCases(cases, [['refund', { id: '7' }]])).code).toBe(0);
  await expect(disarm(refund).check({ id: '7' }).run({})).rejects.toThrow('never runs');
  expect(run).not.toHaveBeenCalled();
});

test('the demo model’s score is called the script’s', async () => {
  const { report } = await runCases(SUM, undefined, ['--runs', '1']);
  expect(report).toMatch(/Score of the scripted demo model: 1 of 1.+says nothing about Infly/s);
});

test.each([
  ['', [], 'must be a list of cases'],
  ['- prompt: a: b', [], 'cases.yaml:1: not valid YAML'],
  ['- *nowhere', [], 'not valid YAML'],
  ['- &self [*self]', [], 'not valid YAML'],
  [
    '- { prompt: Hi, calls: [] }\n\n- calls: []\n  prompt:',
    [],
    'cases.yaml:4: "prompt" must be text',
  ],
  ['- prompt: Hi\n  calls:\n    - tool: get_wether', [], 'cases.yaml:3: "tool" must be one of'],
  ['- prompt: Hi\n  call: []', [], 'write "calls: []"'],
  [Buffer.from('- prompt: é', 'latin1'), [], 'not UTF-8'],
  [SUM, ['--runs', '0'], '--runs must be'],
  [SUM, ['--threshold', '90'], '--threshold must be'],
])('bad input %# is named before the model is called', async (cases, args, fault) => {
  const { code, report, infly } = await runCases(cases, [], args);
  expect(report).toContain(fault);
  expect([code, infly.exchanges.length]).toEqual([2, 0]);
});

test('the shipped cases are valid and cover every built-in tool', async () => {
  vi.stubEnv('TOOLS_CONFIG', '{}');
  const tools = [...builtInTools.map(({ spec }) => spec.name), 'query_data'];
  const cases = await readCases('evals/cases.yaml', tools);
  expect(new Set(cases.flatMap(({ calls }) => calls.map(({ tool }) => tool)))).toEqual(
    new Set(tools),
  );
});

test('a saved case can be appended as it is, whatever its text', async () => {
  const file = (await readFile('evals/cases.yaml', 'utf8')).trimEnd();
  const text = fc.string({ unit: fc.constantFrom(...'a1上:#-"\'\n {*') });
  fc.assert(
    fc.property(text, text, (prompt, value) => {
      const saved = { prompt, calls: [{ tool: 'x', args: { value } }] };
      expect(parseYaml(file + writeCase(saved) + writeCase(saved)).slice(-2)).toEqual([
        saved,
        saved,
      ]);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('a saved case leaves out refused calls, and those that follow an approval', () => {
  const call = (step, times) => ({ kind: 'call', step, times });
  const parts = [call(1, {}), call(2, { ran: 1 }), call(3, { asked: 2 }), call(4, { ran: 3 })];
  expect(testableCalls({ parts })).toEqual(parts.slice(1, 3));
});
