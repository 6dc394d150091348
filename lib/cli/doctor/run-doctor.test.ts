import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify, stripVTControlCharacters } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startFrankfurter } from '@/e2e/servers/frankfurter';
import { startInfly, TEST_KEY } from '@/e2e/servers/infly';
import { acceptingShapes } from '@/e2e/servers/infly-shapes';
import { startOpenMeteo } from '@/e2e/servers/open-meteo';
import { startShop } from '@/e2e/servers/shop';
import { folderWith } from '@/e2e/support/deploy-tools';

async function startServers(answer) {
  const [infly, weather, rates] = await Promise.all([
    startInfly(answer),
    startOpenMeteo(),
    startFrankfurter(),
  ]);
  onTestFinished(() => Promise.all([infly.close(), weather.close(), rates.close()]));
  return { infly, weather, env: { ...infly.env, ...weather.env, ...rates.env } };
}

async function examine(env) {
  vi.resetModules();
  for (const [name, value] of Object.entries({ INF_MODEL: '', INF_STREAM: '', ...env })) {
    vi.stubEnv(name, value);
  }
  const { runDoctor } = await import('./run-doctor');
  let report = '';
  const passed = await runDoctor((line) => {
    report += `${stripVTControlCharacters(line)}\n`;
  });
  return { passed, report };
}

test('a working endpoint passes, and its follow-up shape is named', async () => {
  const { env, infly } = await startServers(acceptingShapes(['infly']));
  const { passed, report } = await examine(env);
  for (const subject of [
    'Key',
    'Model',
    'First token',
    'Usage',
    'Tool call',
    'Fragments',
    'Weather',
    'Exchange rates',
  ]) {
    expect(report).toContain(`ok    ${subject}`);
  }
  expect(report).toMatch(/ok +Follow-up +Infly's shape works/);
  expect(passed).toBe(true);
  expect(infly.exchanges).toHaveLength(3);
});

async function asOnVercel(files, shell = {}) {
  const tsx = ['--conditions=react-server', '--tsconfig', resolve('tsconfig.json')];
  const { stdout, code } = await promisify(execFile)(
    resolve('node_modules/.bin/tsx'),
    [...tsx, resolve('scripts/doctor.ts'), '--vercel'],
    {
      cwd: folderWith(files),
      env: { PATH: process.env.PATH, INFLY_CHAT_APP: resolve('.'), ...shell },
    },
  ).catch((failure) => failure);
  return { stdout: stripVTControlCharacters(stdout), code };
}

test('as on Vercel, a local key never goes to another address, and a hidden value is not called missing', async () => {
  const { infly, env } = await startServers((exchange) => exchange.json(401, {}));
  const { stdout } = await asOnVercel(
    {
      '.vercel/.env.production.local': `INF_OPENAPI_API_KEY="[SENSITIVE]"\nINF_BASE_URL=${env.INF_BASE_URL}\nACCESS_CODE=""\nREDIS_URL="[SENSITIVE]"`,
    },
    { ...env, INF_BASE_URL: `${env.INF_BASE_URL}/local`, INF_MODEL: 'mine' },
  );
  expect(infly.exchanges).toEqual([]);
  expect(stdout).toMatch(/INF_MODEL is set here, but not on Vercel/);
  expect(stdout).toMatch(/Vercel has INF_OPENAPI_API_KEY, REDIS_URL, but/);
  expect(stdout).not.toMatch(/serve nobody|no Redis/);
}, 30_000);

test('as on Vercel, it names each missing variable, file and service, and the tools that are left out', async () => {
  const shop = await startShop();
  onTestFinished(shop.close);
  const { openapi } = JSON.parse(shop.env.TOOLS_CONFIG);
  const { stdout, code } = await asOnVercel({
    '.env.local': 'ACCESS_CODE=secret\nAPP_NAME=Acme',
    '.vercel/.env.production.local': 'APP_NAME="Acme"',
    'tools.config.json': JSON.stringify({
      openapi,
      mcpServers: { notes: { command: 'never-started' } },
      modules: { own: { path: '../own.ts' } },
    }),
  });
  expect(code).toBe(1);
  for (const line of [
    /ACCESS_CODE is set here, but not on Vercel/,
    /fail .*own\.ts is not in the project/,
    /fail .*127\.0\.0\.1:\d+ is on this machine/,
    /fail +Access/,
    /warn +Redis/,
    /Skipped shop_refund\. It needs an approval/,
    /notes .*can’t keep a program running/,
  ])
    expect(stdout).toMatch(line);
  expect(stdout).not.toContain('secret');
}, 30_000);

const inOnePiece = (exchange) =>
  exchange.call('get_weather', { location: '上海', unit: 'c' }).finish();

test.each([
  ['Model', (exchange) => exchange.json(404, { message: 'The model does not exist' })],
  ['Tool call', (exchange) => exchange.text('It may rain.').finish()],
  ['Fragments', inOnePiece],
  ['Follow-up', acceptingShapes([])],
])('a fault in %s fails with a fix', async (subject, answer) => {
  const { passed, report } = await examine((await startServers(answer)).env);
  expect(report).toMatch(new RegExp(`fail +${subject} .+\n +Fix: `));
  expect(passed).toBe(false);
});

test('weather that is down fails by itself', async () => {
  const { env, weather } = await startServers(acceptingShapes(['openai']));
  weather.intercept = ({ reply }) => reply(503, {});
  const { report } = await examine(env);
  expect(report).toMatch(/fail +Weather .+\n +Fix: .+\n(.+\n)*\n1 failed/);
});

test.each(['FRANKFURTER_URL', 'OPEN_METEO_GEOCODING_URL', 'OPEN_METEO_FORECAST_URL'])(
  'a wrong %s is named in the fix',
  async (name) => {
    const { env } = await startServers(acceptingShapes(['openai']));
    const { report } = await examine({ ...env, [name]: new URL('/wrong', env[name]).href });
    expect(report).toMatch(new RegExp(`fail .+HTTP 404.*\n +Fix: .*${name}`));
    expect(report).not.toMatch(/that day|another date/);
  },
);

test('with no key it says that the demo model is on, and asks nobody', async () => {
  const { env, infly, weather } = await startServers();
  const { passed, report } = await examine({ ...env, INF_OPENAPI_API_KEY: '', WEATHER_SOURCE: '' });
  expect(report).toMatch(/demo model is on.+set INF_OPENAPI_API_KEY/s);
  expect(passed).toBe(true);
  expect([...infly.exchanges, ...weather.requests]).toEqual([]);
});

test('the command reads .env.local, exits with 1 on a failure and never prints the key', async () => {
  const { env } = await startServers((exchange) =>
    exchange.json(401, { error: `Bad ${TEST_KEY}` }),
  );
  const cwd = await mkdtemp(join(tmpdir(), 'doctor-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const lines = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  await writeFile(join(cwd, '.env.local'), lines.join('\n'));

  const { code, stdout, stderr } = await promisify(execFile)(
    process.execPath,
    [
      resolve('node_modules/tsx/dist/cli.mjs'),
      '--conditions=react-server',
      resolve('scripts/doctor.ts'),
    ],
    { cwd, env: { NO_COLOR: '1', TSX_TSCONFIG_PATH: resolve('tsconfig.json') } },
  ).catch((error) => error);
  expect(stdout).toMatch(/fail +Key .+Bad \[key\]/);
  expect(stdout + stderr).not.toContain(TEST_KEY);
  expect(code).toBe(1);
});
