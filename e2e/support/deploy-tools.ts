import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

/** A folder with these files, for the length of a unit test. */
export function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'tools-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The server's tools as a fresh process with this configuration has them, for a unit test. */
export async function deployTools(config, env = {}) {
  vi.resetModules();
  for (const name of [
    'tool-sources',
    'personal-sources',
    'shared-state',
    'local-state',
    'file-records',
  ]) {
    delete globalThis[Symbol.for(`infly-chat:${name}`)];
  }
  for (const [name, value] of Object.entries({ TOOLS_CONFIG: JSON.stringify(config), ...env })) {
    vi.stubEnv(name, value);
  }
  const logged = vi.spyOn(console, 'log').mockImplementation(() => {});
  const registry = await import('@/lib/server/tools/registry');
  const { runningSources, closeToolSources } = await import('@/lib/server/sources/running-sources');
  const { describeTools } = await import('@/lib/server/turn/describe-tools');
  onTestFinished(async () => {
    await closeToolSources();
    logged.mockRestore();
  });

  /** Waits out the first attempt however slow the machine is, which a chat would not. */
  async function settled() {
    const connecting = runningSources().filter(({ state }) => state.health === 'connecting');
    await Promise.all(connecting.map((source) => source.check()));
    return describeTools(runningSources());
  }

  async function tool(name) {
    await settled();
    return registry.listReadyTools().find(({ spec }) => spec.name === name);
  }

  return {
    ...registry,
    closeToolSources,
    overview: settled,
    source: async (name) => (await settled()).sources.find((source) => source.name === name),
    tool,
    log: () => logged.mock.calls.join('\n'),
    /** Resolves with the result, or with the `issues` or `problem` that there is instead. */
    async call(name, input = {}, context = {}) {
      const checked = (await tool(name)).check(input);
      if (!checked.ok) return checked;
      const signal = new AbortController().signal;
      return checked
        .run({ signal, locale: 'en', progress() {}, ...context })
        .catch((error) => ({ ...error }));
    },
  };
}

/** Turns sign-in on, for a test that is given its people and never asks the issuer. */
export const SIGN_IN = {
  OIDC_ISSUER: 'https://issuer.invalid',
  OIDC_CLIENT_ID: 'chat',
  OIDC_CLIENT_SECRET: 'the client’s secret',
  ALLOWED_USERS: '*@example.com',
};
