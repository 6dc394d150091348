import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { ReplyEnding } from '@/components/reply/reply-ending';
import { ReplyFacts } from '@/components/reply/reply-facts';
import { ReplyView } from '@/components/reply/reply-view';
import { loadToolCard } from '@/components/reply/use-tool-card';
import { nameTables } from '@/lib/core/reply/name-tables';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { packRecording } from './pack-recording';
import { toRecording } from './recording';
import { toShare } from './to-share';
import { unpackRecording } from './unpack-recording';

await loadToolCard();

// Every text in a generated turn is a mark of its own, so each one can be looked for.
let count = 0;
const mark = () => `mark${count++}x`;
const marksIn = (text) => new Set(text.match(/mark\d+x/g));
const marks = (length) => Array.from({ length }, mark);
const both = (text = mark()) => ({ en: text, zh: text });
const problem = () => ({ code: 'failed', message: both(), next: both(), detail: mark() });
const data = (name, fields) => ({ type: `data-${name}`, data: { ...fields, future: mark() } });
const field = (more = {}) => ({ title: mark(), description: mark(), default: mark(), ...more });

function call(ending) {
  const [toolCallId, toolName] = marks(2);
  const of = (type, fields = {}) => ({ type: `tool-${type}`, toolCallId, toolName, ...fields });
  const [few, many, inRows] = [marks(3), marks(9), marks(3)];
  const properties = {
    text: field(),
    few: field({ enum: few, optionLabels: { [few[1]]: mark() } }),
    many: field({ enum: many, optionLabels: { [many[1]]: mark() } }),
    rows: field({
      items: field({ properties: { kind: field({ enum: inRows }), other: field() } }),
    }),
    [mark()]: field(),
  };
  const input = { text: mark(), few: few[0], many: many[0], rows: [{ kind: inRows[0] }] };
  const edit = () => of('input-available', { input: { ...input, [mark()]: mark() } });
  const ask = () => of('approval-request', { approvalId: mark() });
  const fail = () => data('problem', { toolCallId, problem: problem() });
  const accept = of('input-available', { input, providerMetadata: { a: { b: mark() } } });
  const progress = data('progress', { toolCallId, done: 1, message: mark() });
  const caution = data('caution', { toolCallId, message: both(), detail: mark() });
  const result = [
    data('summary', { toolCallId, text: mark() }),
    of('output-available', { output: { [mark()]: mark() } }),
  ];
  const endings = {
    unfinished: [],
    invalid: [fail(), of('input-error', { input: { a: mark() }, errorText: mark() })],
    done: [accept, progress, ...result],
    failed: [accept, progress, fail(), of('output-error', { errorText: mark() })],
    denied: [accept, caution, ask(), of('output-denied')],
    edited: [accept, ask(), edit(), fail(), ask(), edit(), ...result],
  };
  return [
    data('tool', {
      name: toolName,
      title: mark(),
      schema: field({ properties, required: ['text'] }),
    }),
    of('input-start', { providerMetadata: { a: { b: mark() } } }),
    of('input-delta', { inputTextDelta: JSON.stringify(input) }),
    ...endings[ending],
  ];
}

const start = () => [{ type: 'start' }, data('turn', { id: mark(), model: mark(), demo: false })];
const failure = () => [
  data('problem', { problem: problem() }),
  { type: 'error', errorText: mark() },
];
const HAPPENINGS = [
  ...['unfinished', 'invalid', 'done', 'failed', 'denied', 'edited'].map((how) => () => call(how)),
  () => [{ type: 'text-delta', id: mark(), delta: `${mark()} ` }],
  () => [{ type: 'reasoning-delta', id: mark(), delta: mark() }],
  () => [{ type: 'finish-step' }, { type: 'start-step' }],
  () => [...failure(), { type: 'reset-step' }, ...start(), { type: 'start-step' }],
  () => [data('request', { url: mark(), key: mark() }), data('repairs', { names: marks(1) })],
  () => [data('sources', { down: marks(2) }), data('shortened', {})],
  () => [data('future', {}), { type: mark() }],
];
const ENDINGS = [failure, () => [{ type: 'finish' }], () => [{ type: 'abort', reason: mark() }]];

const recordings = fc
  .tuple(fc.array(fc.constantFrom(...HAPPENINGS)), fc.constantFrom(...ENDINGS))
  .map(([happenings, end]) => {
    const events = [start, () => [{ type: 'start-step' }], ...happenings, end]
      .flatMap((happen) => happen())
      .map((event, at) => ({ ...event, at, future: mark() }));
    return toRecording({
      conversation: { title: 'Title', branchId: 'reply' },
      messages: [
        { id: 'question', parentId: null, role: 'user', parts: [{ type: 'text', text: 'Hi' }] },
        { id: 'reply', parentId: 'question', role: 'assistant', events },
      ],
    });
  });

function drawnMarks({ turns }) {
  const reply = foldEvents(turns[0].events);
  const views = [ReplyView, ReplyEnding, ReplyFacts];
  const html = views.map((view) => renderToStaticMarkup(createElement(view, { reply })));
  return marksIn(html.join().replace(/<[^>]*>/g, ' '));
}

test('a share holds exactly the text that its preview draws', { timeout: 30_000 }, async () => {
  await fc.assert(
    fc.asyncProperty(recordings, fc.boolean(), async (recording, reasoning) => {
      const share = toShare(recording, { reasoning });
      const received = await unpackRecording(await packRecording(share));
      expect(marksIn(JSON.stringify(share))).toEqual(drawnMarks(share));
      expect(drawnMarks(received)).toEqual(drawnMarks(share));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test('a share draws all that the chat drew, but for the provider’s error text', () => {
  fc.assert(
    fc.property(recordings, (recording) => {
      const drawn = drawnMarks(recording);
      drawn.delete(foldEvents(recording.turns[0].events).problem?.detail);
      expect(drawnMarks(toShare(recording, { reasoning: true }))).toEqual(drawn);
    }),
    { seed: 2, numRuns: 25 },
  );
});

test('a share holds a big table’s first rows, under its name and true row count', async () => {
  const of = (type, fields) => ({
    type: `tool-${type}`,
    toolCallId: 'a',
    toolName: 'list',
    ...fields,
  });
  const list = Array.from({ length: 5000 }, (_, id) => ({ id }));
  const held = { key: mark(), tables: [3], documents: [], whole: false, tokens: 100 };
  const events = [
    of('input-start'),
    of('input-available', { input: {} }),
    of('output-available', { output: { list, total: 5000 }, providerMetadata: { data: held } }),
  ].map((event, at) => ({ ...event, at }));
  const share = toShare(toShare({ title: '', turns: [{ question: '', events }] }));
  const [call] = foldEvents(
    (await unpackRecording(await packRecording(share))).turns[0].events,
  ).parts;

  expect(nameTables(call)).toMatchObject([
    { name: 't3', fullCount: 5000, table: { rowCount: 300, partial: undefined } },
  ]);
  expect(call.held).toMatchObject({ whole: false, shared: { isCut: true } });
  expect(JSON.stringify(share)).not.toContain(held.key);
});
