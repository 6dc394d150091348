// Builds dist/: the app with the modules that it needs, and the infly-chat command that starts it.
import { execSync } from 'node:child_process';
import { cp, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { build } from 'esbuild';

execSync('npm run build', {
  stdio: ['ignore', 2, 2],
  env: { ...process.env, BUILD_STANDALONE: 'true' },
});

/** Next copies .env files into its output. What the owner keeps there must not be handed on. */
const isShareable = (path) => !/^(\.env|(tools|models)\.config\.json$)/.test(basename(path));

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

await copy('lib/server/data/sql/sql-process.mjs', 'dist/sql-process.mjs');
await build({
  // A worker is found by its name, beside the code that starts it.
  entryPoints: [
    'scripts/cli.ts',
    'lib/server/sources/openapi/document-worker.js',
    'lib/server/data/files/extract-worker.js',
  ],
  entryNames: '[name]',
  outdir: 'dist',
  bundle: true,
  splitting: true,
  platform: 'node',
  format: 'esm',
  mainFields: ['module', 'main'],
  conditions: ['react-server'],
  // For the CommonJS modules in the bundle.
  banner: {
    js: "import { createRequire as makeRequire } from 'node:module'; const require = makeRequire(import.meta.url), __dirname = import.meta.dirname;",
  },
});
