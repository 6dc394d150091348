import 'fake-indexeddb/auto';
import { hash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { mockModel } from '@/e2e/support/play-turn';
import { context, openTab, startBrowser } from '@/e2e/support/simulated-browser';
import { deployHistory, newDevice } from '@/e2e/support/synced-devices';
import { defineTool } from '@/lib/tools/define-tool';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);
vi.mock('next/server', async (original) => ({ ...(await original()), after() {} }));

const network = globalThis.fetch;
const history = await deployHistory();
const { route } = await import('../http/route');
const { planTurn } = await import('../turn/plan-turn');
const { Turn } = await import('../turn/running/turn');
const { serveTurn } = await import('../turn/serve-turn');
const { readChatRequest } = await import('./held/read-chat-request');
const { forget } = await import('./store/local-store');

/** The real chat route, whose model fetches rows if it is asked to and then reads every table. Each holds one number of its own. */
function startServer(visitor) {
  const server = { next: 1000, read: [], keys: new Set() };
  const tool = (name, run) => defineTool({ name, description: '', input: z.object({}), run });
  const tools = [
    tool('rows', () => Array(server.next % 2 ? 2 : 12_000).fill({ value: ++server.next })),
    tool('read_all', async (_, { data, query }) => {
      for (const table of data.tables.values()) server.keys.add(table.key);
      for (const { key } of data.files.values()) server.keys.add(key);
      const selects = [...data.tables.keys()].map(
        (name) => `SELECT '${name}', max(value) FROM ${name}`,
      );
      server.read = selects.length > 0 ? (await query(selects.join(' UNION ALL '))).rows : [];
      return 'Read.';
    }),
  ];
  server.post = route(async (request) => {
    const body = await readChatRequest(request, visitor, 1e8);
    const plan = await planTurn({ ...body, resumable: false, settings: {} }, { visitor });
    for (const one of tools) plan.setup.tools.set(one.spec.name, one);
    const fetches = plan.setup.history.at(-1).question.startsWith('fetch');
    const language = mockModel([...(fetches ? [['rows', {}]] : []), ['read_all', {}]]);
    return serveTurn(
      new Turn(visitor),
      { ...plan, model: { ...plan.model, language } },
      request.signal,
    );
  });
  return server;
}

const step = fc.tuple(
  fc.constantFrom('attach', 'fetch', 'lose', 'edit', 'regenerate', 'trim', 'import', 'sync'),
  fc.nat(99),
);

test('a name never means other data, after any order of cache loss, edit, regenerate, trimming, import and sync', async () => {
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 7, maxLength: 9 }),
    async (steps) => {
      vi.stubGlobal('fetch', network);
      const person = await history.newPerson();
      const server = startServer(person.key);
      const meanings = new Map();
      async function newBrowser() {
        startBrowser();
        vi.stubGlobal('fetch', (url, init) =>
          url === '/api/chat'
            ? server.post(new Request(`http://chat.invalid${url}`, init))
            : network(url, init),
        );
        return openTab();
      }
      let tab = await newBrowser();

      async function checked(act) {
        server.read = undefined;
        await act();
        await tab.idle();
        const replies = tab.branch().flatMap((one) => one.getReply?.() ?? []);
        const held = replies.flatMap(({ parts, files = [] }) => [
          ...files,
          ...parts.flatMap((part) => part.held ?? []),
        ]);
        expect(server.read.map(([name]) => name).sort()).toEqual(
          held.map(({ tables }) => `t${tables[0]}`).sort(),
        );
        for (const [name, value] of server.read) {
          expect([name, value]).toEqual([name, meanings.get(name) ?? value]);
          meanings.set(name, value);
        }
        expect(new Set(meanings.values()).size).toBe(meanings.size);
      }
      async function attach() {
        const blob = new Blob([`name,value\nx,${++server.next}\n`]);
        const key = hash('sha256', await blob.text());
        await tab.storage.writeFiles(tab.thread()?.conversation.id ?? '', [{ key, blob }]);
        tab.sendQuestion('Read', context, undefined, [
          {
            type: 'file',
            mediaType: 'text/csv',
            filename: 'a.csv',
            url: `sha256:${key}`,
            size: blob.size,
          },
        ]);
      }
      /** Goes on in an empty browser, once `carry` has brought the history there. */
      async function move(carry) {
        const [from, { id }] = [tab, tab.thread().conversation];
        const stored = await from.storage.readConversation(id);
        const files = await Promise.all(
          from.fileKeys(stored.messages).map((key) => from.storage.readFile(id, key)),
        );
        const arrive = await carry({ ...stored, files });
        await arrive(await newBrowser());
        tab = await openTab(id);
      }
      const pick = (role, at) => {
        const all = tab.branch().filter((one) => one.role === role);
        return all[at % all.length];
      };

      const acts = {
        attach: () => checked(attach),
        fetch: () => checked(() => tab.sendQuestion('fetch', context)),
        lose: (mask) =>
          [...server.keys]
            .filter((_, at) => (mask >> (at % 6)) % 2 === 0)
            .map((key) => forget(person.key, key)),
        edit(at) {
          const question = pick('user', at);
          const files = question.parts.filter(({ type }) => type === 'file' && at % 3 > 0);
          return checked(() => tab.sendQuestion('fetch again', context, question, files));
        },
        regenerate: (at) => checked(() => tab.regenerate(pick('assistant', at), context)),
        trim: () => checked(() => tab.sendQuestion('长'.repeat(1200), context)),
        import: () =>
          move(async (entry) => {
            const { file } = await (
              await import('@/lib/client/storage/backup-file')
            ).writeBackupFile([entry]);
            return (to) => to.importFile(file);
          }),
        sync: () =>
          move(async (entry) => {
            const device = newDevice(person);
            await device.storage.importConversations([entry]);
            await device.sync();
            return (to) => newDevice(person, to.storage).sync();
          }),
      };
      for (const [name, at] of [['attach'], ...steps, ['lose', 0], ['fetch']]) await acts[name](at);
    },
  );
  await fc.assert(property, { seed: 20, numRuns: 12 });
}, 120_000);
