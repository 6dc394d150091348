import { hash, randomBytes } from 'node:crypto';
import { expect, test, vi } from 'vitest';
import { fixture } from '@/e2e/support/simulated-browser';
import {
  answered,
  asked,
  conversation,
  deployHistory,
  newDevice,
} from '@/e2e/support/synced-devices';
import { UNSIGNED_NAME } from '@/lib/client/account/account';
import { readBackupFile } from '@/lib/client/storage/backup-file';
import { withEdit } from '@/lib/client/storage/edits';
import { indexedDbStorage } from '@/lib/client/storage/indexed-db-storage';
import { decorateStorage } from '@/lib/client/storage/storage';
import { bringInEarlierHistory, countEarlierHistory } from './earlier-history';
import { markDifferences } from './sync-history';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);
const app = await deployHistory({ HISTORY_QUOTA_MB: '12' });

const fileOf = (bytes) => ({ key: hash('sha256', bytes), blob: new Blob([bytes]) });
const write = ({ storage }, id, messages, files) =>
  storage.importConversations([{ conversation: conversation(id), messages, files }]);
const idsIn = async ({ local }, id = 'chat') =>
  (await local.readConversation(id))?.messages.map(({ id }) => id);

async function sync(...devices) {
  for (const device of devices) await device.sync();
}

async function edit({ storage }, change) {
  const stored = await storage.readConversation('chat');
  await storage.writeConversation({
    conversation: withEdit(stored.conversation, change),
    messages: [],
  });
}

/** Two devices that both have `chat`, with one question and its file. */
async function startPair() {
  const person = await app.newPerson();
  const [laptop, phone] = [newDevice(person), newDevice(person)];
  const file = fileOf('Text of a file');
  await write(laptop, 'chat', [asked('chat', 'first', [file])], [file]);
  await sync(laptop, phone);
  return { person, laptop, phone, file };
}

test('what each device changed apart reaches the other', async () => {
  const { laptop, phone } = await startPair();
  await edit(laptop, { title: '预算\0\ud83d', settings: { model: 'a' } });
  await edit(phone, { pinned: 1, settings: { temperature: 0.5 } });
  await write(laptop, 'chat', [asked('chat', 'laptop')]);
  await write(phone, 'chat', [asked('chat', 'phone')]);
  await sync(laptop, phone, laptop);
  for (const device of [laptop, phone]) {
    expect(await idsIn(device)).toEqual(['first', 'laptop', 'phone']);
    expect((await device.local.readConversation('chat')).conversation).toMatchObject({
      title: '预算\0\ud83d',
      pinned: 1,
      settings: { model: 'a', temperature: 0.5 },
    });
  }
});

test('a delete reaches the other device and leaves no content, and Undo brings it all back', async () => {
  const { person, laptop, phone, file } = await startPair();
  await edit(phone, { title: 'A rename holds no delete up' });
  const erased = await laptop.storage.eraseConversation('chat');
  await sync(laptop, phone);
  expect(await idsIn(phone)).toBeUndefined();
  expect(await phone.local.readFile('chat', file.key)).toBeUndefined();
  expect(await app.contentOf(person)).not.toMatch(/Text|Title|rename|first/);

  await laptop.storage.importConversations([erased]);
  await sync(laptop, phone);
  expect(await idsIn(phone)).toEqual(['first']);
  expect(await (await phone.local.readFile('chat', file.key)).blob.text()).toBe('Text of a file');
});

test.each(['laptop', 'phone'])(
  'a message that the deleter never had keeps its conversation, and says so (%s syncs first)',
  async (first) => {
    const { laptop, phone } = await startPair();
    await laptop.storage.eraseConversation('chat');
    await write(phone, 'chat', [asked('chat', 'unknown')]);
    const [early, late] = first === 'laptop' ? [laptop, phone] : [phone, laptop];
    await sync(early, late, early);
    for (const device of [laptop, phone]) expect(await idsIn(device)).toEqual(['first', 'unknown']);
    expect(late.kept).toEqual(['Title of chat']);
  },
);

test('a reply is sent when it has ended, and only what is new is sent', async () => {
  const { laptop, phone } = await startPair();
  const uploads = [];
  laptop.network = async (send, path, { body }) => {
    if (path.endsWith('upload')) uploads.push(await body.text());
    return send();
  };
  laptop.busy.add('chat');
  await write(laptop, 'chat', [answered('chat', 'reply', 'Half')]);
  await sync(laptop);
  expect(uploads).toEqual([]);

  const whole = answered('chat', 'reply', 'Whole', 2);
  await laptop.storage.writeReply({ ...whole, resume: { turnId: 'turn', received: 1, sentAt: 0 } });
  laptop.busy.clear();
  await sync(laptop, laptop, phone);
  expect(uploads).toEqual([expect.not.stringContaining('Text of')]);
  expect((await phone.local.readConversation('chat')).messages[1]).toEqual(whole);
});

test('a large file and a large reply travel in bodies that Vercel takes', async () => {
  const { laptop, phone } = await startPair();
  const sizes = [];
  laptop.network = phone.network = async (send, _path, { body }) => {
    const response = await send();
    sizes.push(body?.size ?? 0, (await response.clone().blob()).size);
    return response;
  };
  const [file, text] = [fileOf(randomBytes(5e6)), '表'.repeat(1.7e6)];
  await write(laptop, 'big', [asked('big', 'q', [file]), answered('big', 'r', text)], [file]);
  await sync(laptop, phone);
  const { blob } = await phone.local.readFile('big', file.key);
  expect(hash('sha256', Buffer.from(await blob.arrayBuffer()))).toBe(file.key);
  expect((await phone.local.readConversation('big')).messages[1].events[0].delta === text).toBe(
    true,
  );
  expect(Math.max(...sizes)).toBeLessThan(4.5e6);
}, 30_000);

test('over the quota, downloads and deletes go on, and the rest follows once there is room', async () => {
  const { laptop, phone } = await startPair();
  const [old, late] = [fileOf(randomBytes(7e6)), fileOf(randomBytes(7e6))];
  await write(laptop, 'old', [asked('old', 'a', [old])], [old]);
  await write(phone, 'late', [asked('late', 'b', [late])], [late]);
  await sync(laptop);
  await expect(phone.sync()).rejects.toThrow('used up its 12 MB');
  await phone.storage.eraseConversation('old');
  await sync(phone, laptop);
  expect([await idsIn(laptop, 'old'), await idsIn(laptop, 'late')]).toEqual([undefined, ['b']]);
}, 30_000);

test('a conversation over the quota holds no other up, and isn’t uploaded at every round', async () => {
  const { laptop, phone } = await startPair();
  const huge = fileOf(randomBytes(13e6));
  await write(laptop, 'huge', [asked('huge', 'a', [huge])], [huge]);
  await write(laptop, 'small', [asked('small', 'b')]);
  await expect(laptop.sync()).rejects.toThrow('used up');
  let uploaded = 0;
  laptop.network = (send, _, init) => {
    uploaded += init?.body?.size ?? 0;
    return send();
  };
  await write(laptop, 'later', [asked('later', 'c')]);
  await expect(laptop.sync()).rejects.toThrow('used up');
  await sync(phone);
  expect([await idsIn(phone, 'small'), await idsIn(phone, 'later')]).toEqual([['b'], ['c']]);
  expect(uploaded).toBeLessThan(10_000);
}, 30_000);

test('a conversation outlives a delete elsewhere while the person writes in it', async () => {
  const { laptop, phone } = await startPair();
  phone.isWriting = () => true;
  await laptop.storage.eraseConversation('chat');
  await sync(laptop, phone);
  expect([await idsIn(phone), phone.kept]).toEqual([['first'], ['Title of chat']]);
});

test('a conversation that can’t be sent is named, and holds no other up', async () => {
  const { laptop, phone } = await startPair();
  await edit(laptop, { settings: { temperature: 7 } });
  await write(laptop, 'fine', [asked('fine', 'q')]);
  await expect(laptop.sync()).rejects.toThrow('“Title of chat” is too large or too damaged');
  await sync(phone);
  expect(await idsIn(phone, 'fine')).toEqual(['q']);
});

test('changes wait while the database is down', async () => {
  const { laptop, phone } = await startPair();
  await app.postgres.down();
  await write(laptop, 'chat', [asked('chat', 'meanwhile')]);
  expect(await idsIn(laptop)).toEqual(['first', 'meanwhile']);
  await expect(laptop.sync()).rejects.toMatchObject({ code: 'database-down' });
  await app.postgres.up();
  await sync(laptop, phone);
  expect(await idsIn(phone)).toEqual(['first', 'meanwhile']);
}, 30_000);

test('a database that has lost everything gets it back, and deletes nothing', async () => {
  const { person, laptop } = await startPair();
  await app.query('delete from infly_history_heads; delete from infly_history_parts');
  const newcomer = newDevice(person);
  await sync(laptop, newcomer);
  expect(await idsIn(newcomer)).toEqual(['first']);
});

test('history from before sign-in moves in with its files, and is offered to nobody else', async () => {
  const { laptop, phone } = await startPair();
  decorateStorage(async () => laptop.storage);
  const file = fileOf('An earlier file');
  await write(
    { storage: indexedDbStorage(UNSIGNED_NAME) },
    'old',
    [asked('old', 'q', [file])],
    [file],
  );
  expect(await countEarlierHistory()).toBe(1);
  await bringInEarlierHistory();
  expect(await countEarlierHistory()).toBe(0);
  await sync(laptop, phone);
  expect(await idsIn(phone, 'old')).toEqual(['q']);
  expect(await (await phone.local.readFile('old', file.key)).blob.text()).toBe('An earlier file');
});

test.each([1, 2])(
  'a format %i history from before there was a database arrives whole',
  async (format) => {
    const { laptop, phone } = await startPair();
    const entries = await readBackupFile(new Blob([fixture(format, 'export.json')]));
    await laptop.local.importConversations(entries);
    await markDifferences(laptop);
    await sync(laptop, phone);
    for (const { conversation } of entries) {
      expect(await phone.local.readConversation(conversation.id)).toEqual(
        await laptop.local.readConversation(conversation.id),
      );
    }
  },
);
