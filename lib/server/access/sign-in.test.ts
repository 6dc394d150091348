import { afterAll, afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { ISSUERS, startHostedIssuer } from '@/e2e/servers/hosted-issuer';
import { idOf, signIn, startOidc, visitIssuer } from '@/e2e/servers/oidc';
import { serveRoutes } from '@/e2e/support/serve-routes';
import { Visitor } from '@/e2e/support/visitor';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);
vi.spyOn(console, 'log').mockImplementation(() => {});

const oidc = await startOidc();
afterAll(oidc.close);
afterEach(vi.unstubAllEnvs);

const manual = { redirect: 'manual' };

/** A new instance with these settings. Resolves with a new visitor to it. */
async function deploy(settings = {}) {
  vi.resetModules();
  delete globalThis[Symbol.for('infly-chat:sealing-key')];
  const env = { TOOLS_CONFIG: '{}', MODELS_CONFIG: '{}', ...oidc.env, ...settings };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const { route } = await import('../http/route');
  const { requireCaller } = await import('./gate');
  const { isAdmin } = await import('./people');

  const { lastFailure } = await import('./sign-in');
  const me = route(async (request) => {
    const { user, visitor } = await requireCaller(request);
    return Response.json({ user, visitor, admin: isAdmin(user) });
  });
  const app = await serveRoutes({
    '/api/access': await import('@/app/api/access/route'),
    '/api/auth/sign-in': await import('@/app/api/auth/sign-in/route'),
    '/api/auth/callback': await import('@/app/api/auth/callback/route'),
    '/api/auth/sign-out': await import('@/app/api/auth/sign-out/route'),
    '/me': { GET: me },
    '/failure': { GET: async () => Response.json(await lastFailure()) },
  });
  onTestFinished(app.close);
  return new Visitor(app.url);
}

const me = async (visitor, init) => (await visitor.fetch('/me', init)).json();
const refusal = async (visitor, init) => (await me(visitor, init)).problem?.code;
const failure = async (visitor) => (await visitor.fetch('/failure')).json();
const begin = async (visitor, query = '', headers = {}) =>
  (await visitor.fetch(`/api/auth/sign-in${query}`, { ...manual, headers })).headers.get(
    'location',
  );
const comeBack = async (visitor, { pathname, search }) =>
  (await visitor.fetch(pathname + search, manual)).headers.get('location');

test('a person is the same visitor on every device, and nobody else is', async () => {
  const { url } = await deploy({ ADMIN_USERS: 'ana@example.com' });
  const enter = async (email) => me(await signIn(new Visitor(url), email));
  const ana = await enter('Ana@Example.com');
  expect(ana).toMatchObject({
    user: { id: idOf('Ana@Example.com'), email: 'ana@example.com', name: 'Ana' },
    admin: true,
  });
  expect(await enter('Ana@Example.com')).toEqual(ana);
  const ben = await enter('ben@example.com');
  expect(ben.admin).toBe(false);
  expect(ben.visitor).not.toBe(ana.visitor);
});

async function enterAt(traits, settings = {}, email = 'Ana@example.com') {
  const issuer = await startHostedIssuer(traits);
  onTestFinished(issuer.close);
  const visitor = await signIn(
    await deploy({ ...issuer.env, ALLOWED_USERS: '*@*', OIDC_TRUSTED_DOMAINS: '', ...settings }),
    email,
  );
  return (await me(visitor)).user?.email ?? failure(visitor);
}

test.each(Object.keys(ISSUERS))(
  '%s lets in a trusted domain, and its refusal names the setting',
  async (name) => {
    const trusted = { OIDC_TRUSTED_DOMAINS: 'Example.com' };
    expect((await enterAt(ISSUERS[name])).next.en).toMatch(/example\.com.*OIDC_TRUSTED_DOMAINS/);
    expect(await enterAt(ISSUERS[name], trusted)).toBe('ana@example.com');
    expect((await enterAt(ISSUERS[name], trusted, 'ana@sub.example.com')).code).toBe(
      'address-unverified',
    );
  },
);

test('Entra’s xms_edov vouches for an address, and neither a user name nor another signature does', async () => {
  const trusted = { OIDC_TRUSTED_DOMAINS: 'example.com' };
  expect(await enterAt({ token: (email) => ({ tid: 'a', email, xms_edov: true }) })).toBe(
    'ana@example.com',
  );
  expect((await enterAt({ token: (email) => ({ preferred_username: email }) }, trusted)).code).toBe(
    'address-missing',
  );
  expect((await enterAt({ ...ISSUERS.Authing, secret: 'x'.repeat(40) }, trusted)).code).toBe(
    'issuer-misconfigured',
  );
});

test('another issuer’s tid makes no user name an address, and an address in the token alone is named', async () => {
  const traits = {
    token: () => ({ tid: 'a', preferred_username: 'boss@example.com' }),
    userinfo: () => ({ email: 'eve@other.test', email_verified: true }),
  };
  expect(await enterAt(traits, { OIDC_TRUSTED_DOMAINS: 'example.com' })).toBe('eve@other.test');
  expect((await enterAt({ token: (email) => ({ email }), userinfo: () => ({}) })).code).toBe(
    'address-unverified',
  );
});

test('trusted domains are refused with an issuer of many tenants, and a misspelt issuer is corrected', async () => {
  const { parseConfig } = await import('../config/config');
  const trusting = (OIDC_ISSUER) => () =>
    parseConfig({ ...oidc.env, OIDC_ISSUER, OIDC_TRUSTED_DOMAINS: 'example.com' });
  for (const end of ['', '//', '?appid=abc'])
    expect(trusting(`https://login.microsoftonline.com/common/v2.0${end}`)).toThrow(
      /many organisations/,
    );
  expect(trusting('https://id.example.com/realms/common')).not.toThrow(/many organisations/);
  const issuer = await startHostedIssuer(ISSUERS.authentik);
  onTestFinished(issuer.close);
  const visitor = await deploy({ ...issuer.env, OIDC_ISSUER: issuer.env.OIDC_ISSUER.slice(0, -1) });
  await begin(visitor);
  expect(await failure(visitor)).toMatchObject({
    code: 'issuer-named-otherwise',
    detail: issuer.env.OIDC_ISSUER,
  });
});

test.each([
  ['unverified@example.com', 'address-unverified'],
  ['ana@example.com.test', 'not-allowed'],
  ['ana@notexample.com', 'not-allowed'],
])('%s is told why they are refused', async (email, code) => {
  const visitor = await signIn(await deploy(), email);
  expect(await refusal(visitor)).toBe('sign-in-needed');
  expect((await failure(visitor)).code).toBe(code);
});

test.each([{ ACCESS_CODE: 'open' }, { PUBLIC_ACCESS: 'true' }, { NODE_ENV: 'development' }])(
  '%o is no way round sign-in',
  async (settings) => {
    const visitor = await deploy(settings);
    await visitor.post('/api/access', { code: 'open' });
    const headers = { authorization: 'Bearer open' };
    expect(await refusal(visitor, { headers })).toBe('sign-in-needed');
    expect(await refusal(await signIn(visitor, 'ana@example.com'))).toBeUndefined();
  },
);

test('a session holds at another instance, unless its list has dropped the person', async () => {
  const ana = await signIn(await deploy(), 'ana@example.com');
  expect(await refusal(ana.at((await deploy()).url))).toBeUndefined();
  const stricter = await deploy({ ALLOWED_USERS: 'ben@example.com' });
  expect(await refusal(ana.at(stricter.url))).toBe('sign-in-needed');
});

test('an answer counts once, in the browser that asked, and two tabs can ask at once', async () => {
  const ana = await deploy();
  const [first, second] = [await begin(ana, '?to=/c/one'), await begin(ana)];
  const asked = Object.fromEntries(new URL(first).searchParams);
  expect(asked).toMatchObject({ code_challenge_method: 'S256', nonce: expect.any(String) });
  const answer = await visitIssuer(first, 'ana@example.com');

  const other = new Visitor(ana.url);
  await comeBack(other, answer);
  expect(await refusal(other)).toBe('sign-in-needed');

  other.cookies = new Map(ana.cookies);
  expect(await comeBack(ana, answer)).toBe('/c/one');
  await comeBack(other, answer);
  expect((await failure(other)).code).toBe('sign-in-stale');
  expect(await comeBack(ana, await visitIssuer(second, 'ana@example.com'))).toBe('/');
});

test('sign-in leads back only to this app', async () => {
  const ana = await deploy();
  for (const to of ['//a.test', 'https://a.test', '/\\a.test', '/.//a.test', '/\t/a.test']) {
    const start = await begin(ana, `?${new URLSearchParams({ to })}`, {
      'x-forwarded-host': 'a.test',
    });
    expect(await comeBack(ana, await visitIssuer(start, 'ana@example.com'))).toBe('/');
  }
});

test('sign-out is for this site alone, ends copies of the cookie, and has the issuer ask again', async () => {
  const ana = await signIn(await deploy(), 'ana@example.com');
  const copy = Object.assign(new Visitor(ana.url), { cookies: new Map(ana.cookies) });
  await ana.post('/api/auth/sign-out', {}, { headers: { 'sec-fetch-site': 'cross-site' } });
  expect(await refusal(ana)).toBeUndefined();
  await ana.post('/api/auth/sign-out', {});
  expect([await refusal(ana), await refusal(copy)]).toEqual(['sign-in-needed', 'sign-in-needed']);
  expect(await begin(ana)).toContain('prompt=login');
});

test('a page that was opened for one person is refused once another has signed in', async () => {
  const browser = await signIn(await deploy(), 'ana@example.com');
  const headers = { 'x-infly-account': (await me(browser)).visitor };
  expect(await refusal(browser, { headers })).toBeUndefined();
  expect(await refusal(await signIn(browser, 'ben@example.com'), { headers })).toBe(
    'account-changed',
  );
});

test('while the issuer is down nobody gets in, and those who are in stay', async () => {
  const own = await startOidc();
  const ana = await signIn(await deploy(own.env), 'ana@example.com');
  await own.close();
  const ben = new Visitor(ana.url);
  expect(await begin(ben)).toMatch(/^\/sign-in\?failed/);
  expect((await failure(ben)).code).toBe('issuer-unreachable');
  expect(await refusal(ana)).toBeUndefined();
});

test('a wrong client secret is named as the fault', async () => {
  const ana = await signIn(await deploy({ OIDC_CLIENT_SECRET: 'wrong' }), 'ana@example.com');
  expect(await failure(ana)).toMatchObject({
    code: 'issuer-misconfigured',
    detail: expect.stringContaining('invalid_client'),
  });
  expect(await refusal(ana)).toBe('sign-in-needed');
});
