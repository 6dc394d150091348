import { expect, test } from 'vitest';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { readKit, writeKit } from './kit-file';
import { wentWell } from './rehearsal';
import { fitAfter } from './stand-in';

const held = { key: 'a'.repeat(64), tables: [1], documents: [], whole: true, tokens: 100 };

function answer(
  ending = { type: 'tool-output-available', output: [], providerMetadata: { data: held } },
) {
  const call = { toolCallId: 'a', toolName: 'query_data' };
  return [
    { type: 'data-turn', data: { id: 'private-turn', model: 'm', demo: false } },
    { type: 'data-request', data: { url: 'private-address', key: 'k' } },
    { type: 'tool-input-start', ...call },
    { type: 'tool-input-available', ...call, input: { sql: 'FROM t1' } },
    { ...call, ...ending },
    { type: 'text-delta', id: 't', delta: '三月最好' },
    { type: 'finish' },
  ].map((event, at) => ({ ...event, at }));
}

const kit = {
  prompts: ['哪个月最好？', 'And next?'],
  rehearsals: new Map([['哪个月最好？', { events: answer() }]]),
  settings: { instructions: 'Be brief.', temperature: 0 },
};

test('a kit brings its prompts, recordings and settings, and nothing of the turns behind them', async () => {
  const file = await writeKit(kit);
  const read = await readKit(file);
  expect(read).toMatchObject({ prompts: kit.prompts, settings: kit.settings });
  expect(foldEvents(read.rehearsals.get(kit.prompts[0]).events).parts).toEqual(
    foldEvents(answer()).parts,
  );
  expect(await file.text()).not.toContain('private');
});

test.each([
  ['cut short', (text) => text.slice(0, -9), 'not-a-kit'],
  ['of another kind', () => '{"conversations": []}', 'not-a-kit'],
  ['with an unfinished recording', (text) => text.replace('"finish"', '"abort"'), 'not-a-kit'],
  ['of a later version', (text) => text.replace('"version":2', '"version":3'), 'kit-too-new'],
])('a file %s is refused', async (_, change, code) => {
  const file = new Blob([change(await (await writeKit(kit)).text())]);
  await expect(readKit(file)).rejects.toMatchObject({ problem: { code } });
});

test('a denial, a failed tool or a recording never becomes the rehearsed answer', () => {
  const replies = [
    answer(),
    answer({ type: 'tool-output-denied' }),
    answer({ type: 'tool-output-error', errorText: '' }),
    fitAfter([], answer()),
  ];
  expect(replies.map(foldEvents).map(wentWell)).toEqual([true, false, false, false]);
});

test('a recording that stands in is labelled, and takes no earlier table’s name or call’s id', () => {
  const reply = foldEvents(fitAfter(answer(), answer()));
  expect(reply).toMatchObject({
    recorded: {},
    parts: [{ state: 'done', input: { sql: 'FROM t2' }, held: { tables: [2] } }, {}],
  });
  expect(reply.parts[0].id).not.toBe('a');
});
