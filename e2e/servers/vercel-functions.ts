import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { freePort, listen } from './listen';
import { startProgram } from './start-program';
import { startLimitedProxy } from './vercel-proxy';

const run = promisify(execFile);
const INSTANCES = 2;
const REQUESTS_PER_INSTANCE = 3;
const TYPES = { js: 'text/javascript', css: 'text/css', svg: 'image/svg+xml' };

const SERVE = `
const launcher = require('./___next_launcher.cjs');
globalThis[Symbol.for('@vercel/request-context')] = { get: () => ({ waitUntil() {} }) };
require('node:http').createServer(launcher).listen(process.env.PORT, '127.0.0.1', () => console.log('Ready'));`;

/** Runs `vercel build` on a copy of the project with these further files, and gives each function a folder of its own. */
export async function buildForVercel(files) {
  const root = await mkdtemp(join(tmpdir(), 'infly-vercel-'));
  const project = join(root, 'project');
  const { stdout } = await run('git', [
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  ]);
  for (const file of stdout.split('\0').filter(existsSync)) await cp(file, join(project, file));
  await run('cp', ['-al', 'node_modules', project]);
  await mkdir(join(project, '.vercel'));
  const settings = { framework: 'nextjs', nodeVersion: '24.x', installCommand: '' };
  const all = { ...files, '.vercel/project.json': JSON.stringify({ settings }) };
  for (const [name, text] of Object.entries(all)) await writeFile(join(project, name), text);
  const env = { ...process.env, VERCEL_TELEMETRY_DISABLED: '1', NO_UPDATE_NOTIFIER: '1' };
  await run('npx', ['--yes', 'vercel@58', 'build', '--prod'], { cwd: project, env });

  const output = join(root, 'output');
  await cp(join(project, '.vercel/output'), output, { recursive: true, verbatimSymlinks: true });
  const listed = await run('find', [join(output, 'functions'), '-type', 'd', '-name', '*.func']);
  const folders = listed.stdout.trim().split('\n');
  for (const folder of folders) {
    const { filePathMap = {} } = JSON.parse(
      await readFile(join(folder, '.vc-config.json'), 'utf8'),
    );
    for (const [to, from] of Object.entries(filePathMap))
      await cp(join(project, from), join(folder, to), { recursive: true, verbatimSymlinks: true });
  }
  // So that a function can't find what it doesn't hold.
  await rm(project, { recursive: true });
  const sizes = (await run('du', ['-sml', ...folders])).stdout.replaceAll(output, '');
  return { output, sizes, stop: () => rm(root, { recursive: true, force: true }) };
}

/** Serves a build as Vercel would: each function from its own files, in instances that soon end. The middleware isn't run. */
export async function serveBuild({ output }, settings) {
  const { routes } = JSON.parse(await readFile(join(output, 'config.json'), 'utf8'));
  const rewrites = routes.filter(({ dest = '' }) => /\]\?nxtP/.test(dest));
  const statics = await listen(async ({ url }, response) => {
    const type = TYPES[url.split('.').at(-1)] ?? 'text/plain';
    response
      .writeHead(200, { 'content-type': type })
      .end(await readFile(join(output, 'static', url)));
  });
  const [slots, started] = [new Map(), []];

  async function start(cwd) {
    const [PORT, TMPDIR] = [await freePort(), await mkdtemp(join(output, 'tmp-'))];
    const env = {
      PATH: process.env.PATH,
      PORT,
      TMPDIR,
      VERCEL: '1',
      NODE_ENV: 'production',
      ...settings,
    };
    return {
      ...(await startProgram(process.execPath, ['-e', SERVE], { cwd, env }, /Ready/)),
      port: PORT,
    };
  }

  let turn = 0;
  const proxy = await startLimitedProxy(async (request, response) => {
    const url = new URL(request.url, 'http://vercel');
    const path = decodeURIComponent(url.pathname);
    if (path.includes('.') && existsSync(join(output, 'static', path))) {
      request.url = path;
      return statics;
    }
    const rewrite = rewrites.find(({ src }) => new RegExp(src).test(path));
    const matched = rewrite?.dest.split('?')[0] ?? path;
    const own = join(output, 'functions', `${matched === '/' ? 'index' : matched}.func`);
    const folder = realpathSync(existsSync(own) ? own : join(output, 'functions/_not-found.func'));
    for (const [name, value] of Object.entries(
      (rewrite && new RegExp(rewrite.src).exec(path).groups) ?? {},
    ))
      url.searchParams.set(name, value);
    request.url = url.pathname + url.search;
    request.headers['x-matched-path'] = matched;
    request.headers['x-forwarded-for'] = '203.0.113.7';

    const key = `${folder} ${turn++ % INSTANCES}`;
    if (!slots.has(key))
      started.push(slots.set(key, { instance: start(folder), taken: 0, ended: 0 }).get(key));
    const slot = slots.get(key);
    if (++slot.taken === REQUESTS_PER_INSTANCE) slots.delete(key);
    response.on('close', () => {
      // Vercel waits for the work that follows a response.
      if (++slot.ended === REQUESTS_PER_INSTANCE)
        setTimeout(async () => (await slot.instance).stop(), 2000);
    });
    return slot.instance;
  });
  const instances = () => Promise.all(started.map(({ instance }) => instance));
  return {
    ...proxy,
    instances,
    async stop() {
      await Promise.all([proxy.close(), statics.close()]);
      await Promise.all((await instances()).map((one) => one.stop()));
    },
  };
}
