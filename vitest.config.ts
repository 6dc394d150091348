import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const fromRoot = (path) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: { '@': fromRoot('.'), 'server-only': fromRoot('node_modules/server-only/empty.js') },
  },
  test: {
    include: ['{app,components,lib,scripts}/**/*.test.{ts,tsx}'],
    globalSetup: 'e2e/support/build-jobs.ts',
    maxWorkers: 2,
    testTimeout: 30_000,
    hookTimeout: 60_000,
    unstubEnvs: true,
    // Keeps a developer's own models and tool sources out of the tests.
    env: {
      TOOLS_CONFIG: '{}',
      MODELS_CONFIG: '{}',
      SAMPLE_COMPANY: 'false',
      DATA_DIR: mkdtempSync(join(tmpdir(), 'infly-chat-')),
    },
  },
});
