import { expect, test, vi } from 'vitest';
import { asked, conversation, deployHistory } from '@/e2e/support/synced-devices';
import { Visitor } from '@/e2e/support/visitor';
import { ACCOUNT_HEADER } from '@/lib/core/protocol/user';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);
const app = await deployHistory();

const json = JSON.stringify(asked('chat', 'q'));
const part = { conversationId: 'chat', key: 'q.0.0.0', index: 0, size: json.length };
const deleted = { id: 'chat', revision: 0, conversation: null, messages: [], files: [] };
const headOf = (size = json.length) => ({
  ...deleted,
  conversation: conversation('chat'),
  messages: [{ id: 'q', progress: [0, 0, 0], format: 2, size }],
});

const changes = (who, after = 0) => who.fetch(`/api/history?after=${after}`);
const commit = (who, ...heads) => who.post('/api/history', heads);
const download = (who, parts = [part]) => who.post('/api/history/download', parts);
const upload = (who, content = json, fields = {}) =>
  who.post(
    '/api/history/upload',
    `${JSON.stringify([{ ...part, size: content.length, revision: 0, ...fields }])}\n${content}`,
  );
const refusal = async (response) => (await (await response).json()).problem?.code;

async function personWithChat() {
  const person = await app.newPerson();
  await upload(person);
  const [{ revision }] = await (await commit(person, headOf())).json();
  return Object.assign(person, { revision });
}

test('a second person can’t list, read, claim, overwrite or delete what is the first’s', async () => {
  const [ana, bo] = [await personWithChat(), await app.newPerson()];
  const before = await app.contentOf(ana);
  expect(await (await changes(bo)).json()).toEqual({ heads: [], checksum: 0 });
  expect(await refusal(download(bo))).toBe('sync-outdated');
  expect(await refusal(commit(bo, headOf()))).toBe('malformed-request');
  expect(await refusal(commit(bo, { ...deleted, revision: ana.revision }))).toBe('sync-outdated');
  expect((await commit(bo, deleted)).ok).toBe(true);

  const own = json.replace('Text', 'Mine');
  await upload(bo, own);
  expect((await commit(bo, headOf())).ok).toBe(true);
  expect(await (await download(bo)).text()).toBe(own);
  expect(await (await download(ana)).text()).toBe(json);
  expect(await app.contentOf(ana)).toBe(before);
});

test('every route refuses a stranger, and a page that was opened for someone else or nobody', async () => {
  const [ana, bo] = [await app.newPerson(), await app.newPerson()];
  const pageWith = (headers) =>
    Object.assign(new Visitor(app.url, headers), { cookies: bo.cookies });
  for (const call of [changes, upload, download, (who) => commit(who, headOf())]) {
    expect(await refusal(call(new Visitor(app.url, ana.headers)))).toBe('sign-in-needed');
    expect(await refusal(call(pageWith({ [ACCOUNT_HEADER]: ana.key })))).toBe('account-changed');
    expect(await refusal(call(pageWith({})))).toBe('account-changed');
  }
  expect((await app.contentOf(ana)) + (await app.contentOf(bo))).toBe('');
});

test('of writes that build on the same revision, one is taken', async () => {
  const ana = await personWithChat();
  const head = { ...headOf(), revision: ana.revision };
  const responses = await Promise.all([1, 2, 3].map(() => commit(ana, head)));
  expect(responses.map(({ status }) => status).sort()).toEqual([200, 409, 409]);
  expect(await refusal(upload(ana, json, { revision: ana.revision }))).toBe('sync-outdated');
});

test('many heads come in pages, and only the last has a checksum', async () => {
  const ana = await app.newPerson();
  const title = 'x'.repeat(900_000);
  for (const id of ['a', 'b', 'c', 'd']) {
    await commit(ana, { ...deleted, id, conversation: conversation(id, { title }) });
  }
  const first = await (await changes(ana)).json();
  const last = await (await changes(ana, first.heads.at(-1).revision)).json();
  const outline = ({ heads, checksum }) => [heads.map(({ id }) => id).join(''), typeof checksum];
  expect([first, last].map(outline)).toEqual([
    ['abc', 'undefined'],
    ['d', 'number'],
  ]);
});

test('what is malformed or too large is refused, and changes nothing', async () => {
  const ana = await personWithChat();
  const before = await app.contentOf(ana);
  const { revision } = ana;
  const withTitle = (title) => ({
    ...headOf(),
    revision,
    conversation: conversation('chat', { title }),
  });
  const bad = [
    changes(ana, 'yesterday'),
    commit(ana),
    commit(ana, withTitle(7)),
    commit(ana, withTitle('x'.repeat(1_100_000))),
    commit(ana, withTitle('Twice'), withTitle('Twice')),
    commit(ana, { ...headOf(), revision, conversation: conversation('other') }),
    commit(ana, { ...headOf(), revision, conversation: null }),
    commit(ana, { ...headOf(json.length + 1), revision }),
    upload(ana, json, { revision }),
    upload(ana, json, { revision, key: 'new', size: 1 }),
    upload(ana, json, { revision, key: 'a/b' }),
    ana.post('/api/history/upload', 'no list'),
    download(ana, Array(4).fill({ ...part, size: 2 ** 20 })),
  ];
  expect(await Promise.all(bad.map(refusal))).toEqual(bad.map(() => 'malformed-request'));
  expect(await refusal(upload(ana, 'x'.repeat(5e6)))).toBe('request-too-large');
  expect(await app.contentOf(ana)).toBe(before);
});

test.each(['not JSON', '{"role":"user"}', JSON.stringify(asked('other', 'q'))])(
  'a head can’t list %s as its message',
  async (content) => {
    const ana = await app.newPerson();
    await upload(ana, content);
    expect(await refusal(commit(ana, headOf(content.length)))).toBe('malformed-request');
  },
);
