// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the configuration writes placeholders so.
import { expect, test } from 'vitest';
import { SIGN_IN } from '@/e2e/support/deploy-tools';
import { parseConfig } from './config';
import { matchesUser } from './people/user-patterns';

const parse = (env) => parseConfig({ TOOLS_CONFIG: '{}', MODELS_CONFIG: '{}', ...env });

test.each([
  ['*@example.com', 'Ana@EXAMPLE.com', true],
  [' Ben@Example.com, ana@example.com,', 'ben@example.com', true],
  ['*@*.example.com', 'ana@cn.example.com', true],
  ['ops-*@example.com', 'ops-1@example.com', true],
  ['*@*', 'ana@anywhere.test', true],
  ['*@example.com', 'ana@example.com.test', false],
  ['*@example.com', 'ana@notexample.com', false],
  ['*@example.com', 'ana@cn.example.com', false],
  ['*@example.com', 'ana@exampleXcom', false],
  ['*@example.com', 'ana@other.test@example.com', false],
  ['*@example.com', 'ana@example.com\n', false],
  ['*@*.example.com', 'ana@notexample.com', false],
  ['kim@example.com', '\u212Aim@example.com', false],
])('%j and %j match: %s', (ALLOWED_USERS, email, matches) => {
  expect(matchesUser(parse({ ...SIGN_IN, ALLOWED_USERS }).ALLOWED_USERS, email)).toBe(matches);
});

test.each([
  ...['', ',', 'example.com', '*@*example.com', '*@example.*', '*@*.com', 'a@b.com c@d.com'].map(
    (list) => ['ALLOWED_USERS', list],
  ),
  ...['', 'http://issuer.test', 'http://127.0.0.1.test', 'http://localhost@issuer.test'].map(
    (url) => ['OIDC_ISSUER', url],
  ),
  ['OIDC_CLIENT_SECRET', ''],
])('%s=%j is refused by name', (name, value) => {
  expect(() => parse({ ...SIGN_IN, [name]: value })).toThrow(`- ${name} `);
});

test.each([
  [{ headers: { 'x-user': '${user.id}' } }, {}, 'headers needs sign-in'],
  [{ users: ['ana@example.com'] }, {}, 'users needs sign-in'],
  [{ oauth: {} }, {}, 'oauth needs sign-in'],
  [{ headers: { 'x-user': '${user.name}' } }, SIGN_IN, 'headers can'],
  [{ url: 'https://crm.invalid/${user.id}' }, SIGN_IN, 'url can'],
  [{ user: ['ana@example.com'] }, SIGN_IN, 'user should be spelled "users"'],
])('a source with %j is refused', (settings, env, fault) => {
  const mcpServers = { crm: { url: 'https://crm.invalid', ...settings } };
  const TOOLS_CONFIG = JSON.stringify({ mcpServers });
  expect(() => parse({ ...env, TOOLS_CONFIG })).toThrow(`mcpServers.crm.${fault}`);
});
