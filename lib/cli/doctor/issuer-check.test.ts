import { afterAll, expect, test, vi } from 'vitest';
import { freePort } from '@/e2e/servers/listen';
import { startOidc } from '@/e2e/servers/oidc';

const oidc = await startOidc();
afterAll(oidc.close);

test.each([
  [{}, /^ok /],
  [{ OIDC_CLIENT_SECRET: 'wrong' }, /^fail .*invalid_client/],
  [{ OIDC_ISSUER: `${oidc.url}/other` }, /^fail .*HTTP 404/],
  [{ OIDC_ISSUER: `http://127.0.0.1:${await freePort()}` }, /^fail .*did not answer/],
  [{ ADMIN_USERS: 'root@elsewhere.test' }, /^warn .*root@elsewhere.test/],
])('with %j the doctor says %s', async (settings, expected) => {
  vi.resetModules();
  for (const pair of Object.entries({ ...oidc.env, ...settings })) vi.stubEnv(...pair);
  const { issuerCheck } = await import('./issuer-check');
  const { getConfig } = await import('@/lib/server/config/config');
  const lines = [];
  for await (const { status, detail } of issuerCheck.run(getConfig()))
    lines.push(`${status} ${detail}`);
  expect(lines.at(-1)).toMatch(expected);
});
