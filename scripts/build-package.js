// Builds dist/: the app with the modules that it needs, and the infly-chat command that starts it.
import { execSync } from 'node:child_process';
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { build } from 'esbuild';
import { FOR_NODE } from './build-jobs.js';

execSync('npm run build', {
  stdio: ['ignore', 2, 2],
  env: { ...process.env, BUILD_STANDALONE: 'true' },
});

/** Next copies .env files into its output. What the owner keeps there must not be handed on. */
const isShareable = (path) =>
  !/^(\.env|(tools|models)\.config\.json$|instructions\.md$)/.test(basename(path));

// npm pack drops symbolic links.
const copy = (from, to) =>
  cp(from, to, { recursive: true, dereference: true, filter: isShareable });

await rm('dist', { recursive: true, force: true });
for (const name of ['server.js', 'package.json', '.next', 'node_modules']) {
  await copy(`.next/standalone/${name}`, `dist/app/${name}`);
}
await copy('.next/static', 'dist/app/.next/static');
await copy('public', 'dist/app/public');
await rm('.next/standalone', { recursive: true });

for (const name of ['jobs', 'report']) await copy(`build/${name}`, `dist/app/build/${name}`);

await build({ ...FOR_NODE, entryPoints: ['scripts/cli.ts'], outdir: 'dist' });

// dist/ holds every library but the SQL engine, which is native and so is installed for each platform.
const ENGINE = '@duckdb/node-api';
const {
  dependencies,
  devDependencies: _,
  ...manifest
} = JSON.parse(await readFile('package.json'));
const own = {
  ...manifest,
  scripts: { postpack: manifest.scripts.postpack },
  dependencies: { [ENGINE]: dependencies[ENGINE] },
};
await writeFile('build/package-manifest.json', `${JSON.stringify(own, null, 2)}\n`);
