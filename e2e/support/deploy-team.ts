import { onTestFinished, vi } from 'vitest';
import { startInfly } from '../servers/infly';
import { startShop } from '../servers/shop';
import { deployTools } from './deploy-tools';
import { serveRoutes } from './serve-routes';
import { NO_LIMITS } from './start-app';
import { Visitor } from './visitor';

const PATHS = [
  'chat',
  'approvals',
  'feedback',
  'auth/sign-in',
  'auth/callback',
  'admin/audit',
  'admin/usage',
  'admin/feedback',
];

/**
 * The chat's and the admins' routes as a fresh process serves them, for a unit test that has mocked
 * `next/headers`. `settled` waits for the work that outlasts a response.
 */
export async function deployTeam(env) {
  const [infly, shop] = await Promise.all([startInfly(), startShop()]);
  for (const name of ['database', 'waiting-writes', 'tracer'])
    delete globalThis[Symbol.for(`infly-chat:${name}`)];
  const later = [];
  vi.doMock('next/server', async (original) => ({
    ...(await original()),
    after: (work) => later.push(work),
  }));
  const tools = await deployTools(
    {},
    { ...infly.env, ...shop.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true', ...env },
  );
  await tools.overview();

  const routes = {};
  for (const path of PATHS)
    routes[`/api/${path}`] = await import(/* @vite-ignore */ `../../app/api/${path}/route.ts`);
  const app = await serveRoutes(routes);
  const settled = () => Promise.all(later);
  onTestFinished(async () => {
    await settled();
    await Promise.all([app, infly, shop].map((server) => server.close()));
  });
  return { infly, shop, settled, log: tools.log, visitor: () => new Visitor(app.url) };
}
