import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fixture } from '@/e2e/support/simulated-browser';
import { readBackupFile, writeBackupFile } from './backup-file';

const [{ conversation, messages }] = JSON.parse(fixture(2, 'export.json')).conversations;
const reply = messages.find(({ role }) => role === 'assistant');
const withOutput = (output, id = reply.id) => ({
  ...reply,
  id,
  events: [{ type: 'tool-output-available', toolCallId: 'call', output, at: 0 }],
});

test('whatever a conversation holds comes back, wherever the file’s chunks end', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\[]{},字😀\n\ufeff', '\ud83d') });
  const roundTrip = async (title, output, size) => {
    const entries = [
      { conversation: { ...conversation, title }, messages: [withOutput([title, output])] },
    ];
    const bytes = await (await writeBackupFile(entries)).file.arrayBuffer();
    const chunks = Array.from({ length: Math.ceil(bytes.byteLength / size) }, (_, index) =>
      bytes.slice(index * size, (index + 1) * size),
    );
    expect(await readBackupFile(new Blob(chunks))).toEqual(JSON.parse(JSON.stringify(entries)));
  };
  const size = fc.integer({ min: 1, max: 60 });
  await fc.assert(fc.asyncProperty(text, fc.jsonValue(), size, roundTrip), {
    seed: 1,
    numRuns: 50,
  });
});

test('a file of 210 MB is taken', async () => {
  const megabyte = 'x'.repeat(2 ** 20);
  const many = Array.from({ length: 210 }, (_, index) => withOutput(megabyte, `m${index}`));
  const { file } = await writeBackupFile([{ conversation, messages: many }]);
  expect((await readBackupFile(file))[0].messages).toHaveLength(210);
});

test('what Import would refuse is left out of the file, and counted', async () => {
  const tooDeep = JSON.parse('['.repeat(300) + ']'.repeat(300));
  const { file, damaged } = await writeBackupFile([
    { conversation: { ...conversation, id: 'other', pinned: 'yes' }, messages: [reply] },
    { conversation, messages: [withOutput(tooDeep), { ...reply, events: 'lost' }, messages[0]] },
  ]);
  expect(damaged).toBe(3);
  expect(await readBackupFile(file)).toEqual([{ conversation, messages: [messages[0]] }]);
});

test('a file in another encoding is refused rather than imported garbled', async () => {
  const shanghaiInGbk = new Uint8Array([0xc9, 0xcf, 0xba, 0xa3]);
  const file = new Blob(['{"format": "infly-chat", "version": 1, "note": "', shanghaiInGbk, '"}']);
  await expect(readBackupFile(file)).rejects.toMatchObject({ code: 'file-not-json' });
});
