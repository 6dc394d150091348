import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { afterAll, vi } from 'vitest';
import { indexedDbStorage } from '@/lib/client/storage/indexed-db-storage';
import { historyServer } from '@/lib/client/sync/history-server';
import { openLedger } from '@/lib/client/sync/ledger';
import { syncHistory } from '@/lib/client/sync/sync-history';
import { syncedStorage } from '@/lib/client/sync/synced-storage';
import { ACCOUNT_HEADER } from '@/lib/core/protocol/user';
import { idOf, signIn, startOidc } from '../servers/oidc';
import { startPostgres } from '../servers/postgres';
import { serveRoutes } from './serve-routes';
import { Visitor } from './visitor';

/** The history's routes over a real Postgres and issuer. `next/headers` must be mocked. */
export async function deployHistory(settings = {}) {
  const [postgres, oidc] = await Promise.all([startPostgres(), startOidc()]);
  const env = {
    TOOLS_CONFIG: '{}',
    MODELS_CONFIG: '{}',
    DATABASE_URL: postgres.url,
    ...oidc.env,
    ...settings,
  };
  Object.assign(process.env, env);
  vi.spyOn(console, 'log').mockImplementation(() => {});
  const { visitorOf } = await import('@/lib/server/access/people');
  const { database } = await import('@/lib/server/database/database');
  const app = await serveRoutes({
    '/api/auth/sign-in': await import('@/app/api/auth/sign-in/route'),
    '/api/auth/callback': await import('@/app/api/auth/callback/route'),
    '/api/history': await import('@/app/api/history/route'),
    '/api/history/upload': await import('@/app/api/history/upload/route'),
    '/api/history/download': await import('@/app/api/history/download/route'),
  });
  afterAll(() => Promise.all([app.close(), oidc.close(), postgres.stop()]));

  const query = async (text) => (await database((db) => db.execute(text))).rows;
  return {
    postgres,
    query,
    url: app.url,
    /** Someone new, signed in. */
    async newPerson() {
      const email = `${randomUUID()}@example.com`;
      const key = visitorOf({ id: idOf(email) });
      const visitor = await signIn(new Visitor(app.url, { [ACCOUNT_HEADER]: key }), email);
      return Object.assign(visitor, { key });
    },
    /** All that the database holds for them, as text. */
    async contentOf({ key }) {
      const rows = await query(`
        select head as text from infly_history_heads where owner = '${key}' union all
        select encode(bytes, 'escape') from infly_history_parts where owner = '${key}'`);
      return rows.map(({ text }) => text).join('\n');
    },
  };
}

/** An empty browser of this person's. Its `network` stands around each request. */
export function newDevice(person, local = indexedDbStorage(randomUUID())) {
  const name = randomUUID();
  const ledger = openLedger(`${name}:sync`);
  const device = {
    local,
    ledger,
    storage: syncedStorage(local, ledger, () => {}),
    network: (send) => send(),
    server: historyServer((path, init) =>
      device.network(() => person.fetch(path, init), path, init),
    ),
    busy: new Set(),
    isBusy: async (id) => device.busy.has(id),
    kept: [],
    onKept: (title) => device.kept.push(title),
    onProgress() {},
    onImported() {},
    onErased() {},
    sync: () => syncHistory(device),
  };
  return device;
}

export const conversation = (id, fields = {}) => ({
  id,
  title: `Title of ${id}`,
  createdAt: 1,
  activeAt: 1,
  editedAt: 1,
  pinned: 0,
  branchId: '',
  settings: {},
  ...fields,
});

export const asked = (conversationId, id, files = []) => ({
  id,
  conversationId,
  parentId: null,
  createdAt: 1,
  role: 'user',
  parts: [
    { type: 'text', text: `Text of ${id}` },
    ...files.map(({ key, blob }) => ({
      type: 'file',
      mediaType: 'text/plain',
      filename: 'notes.txt',
      url: `sha256:${key}`,
      size: blob.size,
    })),
  ],
});

export const answered = (conversationId, id, delta, at = 1) => ({
  id,
  conversationId,
  parentId: null,
  createdAt: 2,
  role: 'assistant',
  runs: 1,
  events: [{ type: 'text-delta', id: 'text', delta, at }],
});
