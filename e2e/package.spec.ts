import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';

import { freePort } from './servers/listen';
import { startShop } from './servers/shop';
import { startProgram } from './servers/start-program';
import { button, converse, expect, send, test } from './support/test';

const run = promisify(execFile);
const env = { PATH: process.env.PATH };

const OWN_MODULE = `
import { basename } from 'node:path';
import { tool } from 'ai';
import { big } from 'only-esm';
import { z } from 'zod';

export const stamp = tool({
  inputSchema: z.object({ day: z.coerce.date() }),
  execute: ({ day }) => ({ name: basename('a/b'), year: day.getUTCFullYear(), ids: new Map([['last', big]]) }),
});`;

test.use({ baseURL: undefined });

test('the packed command runs outside the checkout, on the current folder’s settings', async ({
  page,
  infly,
  own,
}) => {
  const folder = await mkdtemp(join(tmpdir(), 'infly-package-'));
  await own({ close: () => rm(folder, { recursive: true, force: true, maxRetries: 3 }) });
  // `npm test` has just built dist/.
  await run('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', folder]);
  await run('tar', ['-xzf', ...(await readdir(folder))], { cwd: folder });
  const packed = await readdir(join(folder, 'package'), { recursive: true });
  expect(packed.filter((path) => /^\.env|^tools\.config|\.node$/.test(basename(path)))).toEqual([]);

  const cli = join(folder, 'package/dist/cli.js');
  const cwd = join(folder, 'work');
  await mkdir(cwd);
  const command = (...args) => run(cli, args, { cwd, env }).catch((failure) => failure);
  expect((await command('--help')).stdout).toContain('--port');
  expect(await command('--port', 'abc')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('port'),
  });

  const shop = await own(startShop());
  expect((await command('--port', shop.port)).stderr).toContain('in use');
  await writeFile(join(cwd, 'cases.yaml'), '- { prompt: Write a poem, calls: [] }');
  expect((await command('eval', 'cases.yaml', '--runs', '1')).stdout).toContain('1/1');
  await writeFile(join(cwd, 'tools.config.json'), shop.env.TOOLS_CONFIG);
  expect((await command('doctor')).stdout).toMatch(/fail +SQL engine/);

  // What `npm install` would add, without asking a registry.
  const manifest = JSON.parse(await readFile('build/package-manifest.json', 'utf8'));
  for (const name of Object.keys(manifest.dependencies)) {
    const link = join(folder, 'node_modules', name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(resolve('node_modules', name), link, 'junction');
  }
  const { stdout } = await command('doctor');
  expect(stdout).toContain('shop_refund (asks first)');
  expect(stdout).toMatch(/ok +SQL engine/);

  await writeFile(
    join(cwd, 'cases.yaml'),
    '- { prompt: Weather in London, calls: [{ tool: get_weather }], answer: London }',
  );
  expect((await command('eval', 'cases.yaml', '--runs', '1')).stdout).toContain('1/1');

  await writeFile(
    join(cwd, 'sums.yaml'),
    '{ title: Sums, steps: [{ as: a, tool: query_data, args: { sql: "select 6 * 7 as n" } }], text: "It is {{a.n}}." }',
  );
  expect((await command('report', 'sums.yaml')).stdout).toContain('Wrote sums.html');
  expect(await readFile(join(cwd, 'sums.html'), 'utf8')).toMatch(/It is <span.*>42</);

  await mkdir(join(cwd, 'node_modules/only-esm'), { recursive: true });
  await writeFile(
    join(cwd, 'node_modules/only-esm/package.json'),
    '{"type": "module", "exports": "./index.js"}',
  );
  await writeFile(
    join(cwd, 'node_modules/only-esm/index.js'),
    'export const big = await (2n ** 62n);',
  );
  await writeFile(join(cwd, 'own.ts'), OWN_MODULE);
  const modules = { own: { path: 'own.ts' } };
  await writeFile(
    join(cwd, 'tools.config.json'),
    JSON.stringify({ ...JSON.parse(shop.env.TOOLS_CONFIG), modules }),
  );

  await writeFile(
    join(cwd, '.env'),
    Object.entries(infly.env)
      .map((pair) => pair.join('='))
      .join('\r\n'),
  );
  const port = await freePort();
  const app = await own(startProgram(cli, ['--port', port], { cwd, env }, /Ready/));
  expect(app.log()).toContain(`http://127.0.0.1:${port}`);
  await page.goto(`http://127.0.0.1:${port}`);
  await page.getByLabel('Access code').fill(app.log().match(/Access code: (\w+)/)[1]);
  await button(page, 'Continue').click();
  const { tools } = await converse(page, infly, 'Hi', 'Hello.');
  expect(tools.map((tool) => tool.function.name)).toContain('shop_refund');

  await send(page, 'Stamp it');
  (await infly.next()).call('own_stamp', { day: '2027-01-04' }).finish();
  const stamped = await infly.next();
  expect(JSON.parse(stamped.body.messages.at(-1).content)).toEqual({
    name: 'b',
    year: 2027,
    ids: { last: '4611686018427387904' },
  });
  stamped.text('Stamped.').finish();
  await expect(page.getByText('Stamped.')).toBeVisible();

  const choosing = page.waitForEvent('filechooser');
  await button(page, 'Attach files').click();
  await (await choosing).setFiles('lib/server/data/files/fixtures/report.xlsx');
  await send(page, 'What did shipping cost?');
  (await infly.next()).call('query_data', { sql: 'SELECT sum(运费) FROM t1' }).finish();
  (await infly.next()).text('42.').finish();
  await expect(page.locator('[data-tool="query_data"] td')).toHaveText('42');
});
