import { hash, randomBytes } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { context, fixture, openTab, says, startBrowser } from '@/e2e/support/simulated-browser';
import { NEW_CHAT } from '@/lib/client/storage/history-storage';
import { dataError } from '@/lib/core/errors/data';
import { MAX_REQUEST_BYTES, MEGABYTE } from '@/lib/core/protocol/limits';
import { checkFile } from './check-file';
import { withoutFiles } from './without-files';

function fileOf(filename, size = 1000) {
  const bytes = Buffer.alloc(size, `${filename},é中\n`).fill('.', size - 8);
  const key = hash('sha256', bytes);
  const part = { type: 'file', mediaType: 'text/csv', filename, url: `sha256:${key}`, size };
  return {
    key,
    blob: new Blob([bytes]),
    part,
    text: new TextDecoder().decode(bytes),
    listed: { key, size },
  };
}

async function askWith(tab, files, maxRequestBytes = MAX_REQUEST_BYTES.own) {
  const owner = tab.thread()?.conversation.id ?? NEW_CHAT;
  await tab.storage.writeFiles(
    owner,
    files.map(({ key, blob }) => ({ key, blob })),
  );
  const deployment = { ...context.deployment, maxRequestBytes };
  tab.sendQuestion(
    '',
    { ...context, deployment },
    undefined,
    files.map(({ part }) => part),
  );
  await tab.idle();
  return tab.thread().conversation.id;
}

function serverLacks(...keys) {
  const { problem } = dataError('data-needed', { detail: keys.join(' ') });
  vi.spyOn(globalThis, 'fetch').mockResolvedValueOnce(Response.json({ problem }, { status: 409 }));
}

const partsOf = ({ messages }) => messages.flatMap(({ parts }) => parts);
const urlsOf = (request) => partsOf(request).flatMap(({ url }) => url ?? []);

test('a file alone starts a chat, goes by its key, and is erased and restored with the chat', async () => {
  const { requests } = startBrowser();
  const tab = await openTab();
  const file = fileOf('sales.csv');
  const id = await askWith(tab, [file]);
  expect(tab.thread().conversation.title).toBe('sales.csv');
  expect(urlsOf(requests[0])).toEqual([file.part.url]);
  expect(await tab.storage.readFile(NEW_CHAT, file.key)).toBeUndefined();
  expect((await tab.prepareSearch())('sales')[0].excerpt.match).toBe('sales');

  await tab.deleteConversation(id);
  expect(await tab.storage.readFile(id, file.key)).toBeUndefined();
  await tab.undoDelete();
  expect(await (await tab.storage.readFile(id, file.key)).blob.text()).toBe(await file.blob.text());
});

test('a later page sends a file that the server lacks once, and no other', async () => {
  const { requests } = startBrowser();
  const [lost, held] = [fileOf('lost.csv'), fileOf('held.csv')];
  const tab = await openTab(await askWith(await openTab(), [lost, held]));
  serverLacks(lost.key);
  await askWith(tab, [lost]);
  expect(urlsOf(requests.at(-1))).toEqual([lost.part.url, held.part.url, lost.part.url]);
  expect(requests.at(-1)).toMatchObject({ attached: [lost.listed], bytes: lost.text });
  expect(tab.branch().at(-1).record.unsent).toBeUndefined();
});

test('the newest files and results that fit are sent again, and the reply names the rest', async () => {
  const { requests, answers } = startBrowser();
  const tab = await openTab();
  const [old, small, recent] = [
    fileOf('old.csv', 30_000),
    fileOf('small.csv'),
    fileOf('new.csv', 30_000),
  ];
  const result = (toolName, key, output) => [
    { type: 'tool-input-start', toolCallId: key, toolName },
    { type: 'tool-input-available', toolCallId: key, toolName, input: {} },
    {
      type: 'tool-output-available',
      toolCallId: key,
      output,
      providerMetadata: { data: { key }, told: { text: 't1' } },
    },
  ];
  answers.push([
    ...result('large', 'a', '中'.repeat(10_000)),
    ...result('short', 'b', 'rows'),
    ...says('OK'),
  ]);
  const id = await askWith(tab, [old, small]);
  serverLacks(old.key, small.key, 'a', 'b', recent.key);
  await askWith(tab, [recent], 60_000);

  const { bytes, ...request } = requests.at(-1);
  expect(Buffer.byteLength(JSON.stringify(request) + bytes)).toBeLessThanOrEqual(60_000);
  expect(request.attached).toEqual([recent.listed, small.listed]);
  expect(bytes).toBe(recent.text + small.text);
  expect(partsOf(request).flatMap(({ output }) => output ?? [])).toEqual(['rows']);
  expect((await openTab(id)).branch().at(-1).record.unsent).toEqual(['large', 'old.csv']);
});

test('an export carries any bytes to another browser', async () => {
  startBrowser();
  const { readBackupFile, writeBackupFile } = await import('@/lib/client/storage/backup-file');
  const [entry] = await readBackupFile(new Blob([fixture(2, 'export-with-file.json')]));
  const bytes = randomBytes(MEGABYTE + 1);
  entry.files.push({ key: hash('sha256', bytes), blob: new Blob([bytes]) });
  const tab = await openTab();
  await tab.importFile((await writeBackupFile([entry])).file);
  for (const { key } of entry.files) {
    const { blob } = await tab.storage.readFile(entry.conversation.id, key);
    expect(hash('sha256', await blob.bytes())).toBe(key);
  }
});

test('an export with a damaged file is refused', async () => {
  startBrowser();
  const damaged = fixture(2, 'export-with-file.json').replace('"base64":"', '"base64":"!');
  await expect((await openTab()).importFile(new Blob([damaged]))).rejects.toMatchObject({
    code: 'file-damaged',
  });
});

test('a copy without files names them', () => {
  const parts = [fileOf('a.csv').part, { type: 'text', text: 'Sum?' }];
  expect(withoutFiles({ parts }, 'en')).toBe('Sum?\n\n(Attached, but not included here: a.csv)');
});

test.each([
  ['own', 'text/csv', 33, [], 'larger than 32 MB'],
  ['own', 'text/csv', 30, [30, 30], 'over 71.8 MB together'],
  ['own', 'text/csv', 1, Array(10).fill(1), 'at most 10 files'],
  ['own', 'image/png', 6, [], 'image is larger than 5 MB'],
  ['vercel', 'text/csv', 3, [], 'larger than 2.8 MB'],
  ['vercel', 'text/csv', 2, [1], 'over 2.8 MB together'],
])('on %s, %s of %i MB beside %j is refused', (host, mediaType, megabytes, others, words) => {
  const sized = (megabytes) => ({ mediaType, size: megabytes * MEGABYTE });
  const rules = { maxRequestBytes: MAX_REQUEST_BYTES[host], takesImages: true };
  expect(() => checkFile(sized(megabytes), others.map(sized), rules)).toThrow(words);
});

test('where storage refuses blobs, a file is still kept, erased and restored', async () => {
  startBrowser();
  const tab = await openTab();
  const { put } = IDBObjectStore.prototype;
  const refusing = vi
    .spyOn(IDBObjectStore.prototype, 'put')
    .mockImplementation(function (value, key) {
      if (!(value.blob instanceof Blob)) return put.call(this, value, key);
      this.transaction.abort();
      throw new DOMException('Error preparing Blob/File data', 'UnknownError');
    });
  onTestFinished(() => refusing.mockRestore());
  const file = fileOf('sales.csv');
  const id = await askWith(tab, [file]);
  await tab.deleteConversation(id);
  await tab.undoDelete();
  expect(await (await tab.storage.readFile(id, file.key)).blob.text()).toBe(await file.blob.text());
});
