import { build } from 'esbuild';

/** For a bundle that Node runs as it is. */
export const FOR_NODE = {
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
};

// Nothing is removed first, as a running server may be about to start the program.
await build({
  ...FOR_NODE,
  entryPoints: ['lib/server/do-jobs.ts'],
  outdir: 'build/jobs',
  external: ['@duckdb/node-api'],
});

await build({
  ...FOR_NODE,
  conditions: [],
  entryPoints: ['components/report/command-entry.ts'],
  outdir: 'build/report',
  define: { 'process.env.NODE_ENV': '"production"' },
});
