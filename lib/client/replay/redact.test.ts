import fc from 'fast-check';
import { expect, test } from 'vitest';
import { titleOf } from '@/lib/client/conversations/state/title-of';
import { appendEvent } from '@/lib/core/protocol/event-log';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { callsOf, textOf } from '@/lib/core/reply/reply';
import { linkReach } from './link-reach';
import { packRecording } from './pack-recording';
import { redact } from './redact';
import { Timeline } from './timeline';
import { toShare } from './to-share';
import { unpackRecording } from './unpack-recording';

const of = (type, fields = {}) => ({
  type: `tool-${type}`,
  toolCallId: 'a',
  toolName: 'find',
  ...fields,
});
const chunks = (text, size) => text.match(new RegExp(`.{1,${size}}`, 'gs'));

test.each([
  ['480 of 2,480, not 4805 or 480.5, but ¥480.00.', '███ of 2,480, not 4805 or 480.5, but ¥███.'],
  ['id,sum\n5,480', 'id,sum\n5,███'],
])('an amount is redacted where it stands whole: %s', (question, shown) => {
  const { recording } = redact({ title: '', turns: [{ question, events: [] }] }, ['480']);
  expect(recording.turns[0].question).toBe(shown);
});

function share(question, events) {
  const log = [];
  for (const [at, event] of events.entries()) appendEvent(log, { ...event, at: at * 10 });
  return toShare(
    { title: titleOf(question), turns: [{ question, events: log }] },
    { reasoning: true },
  );
}

const masked = (text, ...values) => redact(share(text, []), values).recording.turns[0].question;

test('a value is nowhere in the share or in any frame of it, however it was streamed', async () => {
  const written = '{"who": "Zq\\u738b Xj", "amount": 98765.4, "kind": "Zq王 Xj", "keep": "yes"}';
  const input = JSON.parse(written);
  const prose = 'Paid **Zq王** xj ¥98,765.40 today.';
  const schema = { properties: { kind: { enum: ['Zq王 Xj', 'other'] } } };
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 1, max: 12 }), async (size) => {
      const sizes = chunks(written, 5).map(({ length }) => length);
      const events = [
        ...chunks(prose, size).map((delta) => ({ type: 'reasoning-delta', id: 'r', delta })),
        { type: 'data-tool', data: { name: 'find', title: 'Find Zq王 Xj', schema } },
        of('input-start'),
        ...chunks(written, size).flatMap((inputTextDelta) => [
          of('input-delta', { inputTextDelta }),
          { type: 'data-progress', data: { toolCallId: 'a' } },
        ]),
        { type: 'data-fragments', data: { toolCallId: 'a', sizes, gaps: sizes } },
        of('input-available', { input }),
        of('output-available', { output: { 'ZQ王 XJ': [98765.4, 7], url: '/?q=Zq%E7%8E%8B+Xj' } }),
        ...chunks(prose, size).map((delta) => ({ type: 'text-delta', id: 't', delta })),
        { type: 'finish' },
      ];
      const question = `${'-'.repeat(77)}Zq王 Xj?`;
      const { recording, missing } = redact(share(question, events), [
        'Zq王 Xj',
        '¥98,765.40',
        'nobody',
      ]);
      const received = await unpackRecording(await packRecording(recording));
      expect(JSON.stringify(received)).not.toMatch(/zq|王|738b|xj|765/i);
      expect(missing).toEqual(['nobody']);

      const timeline = new Timeline(received.turns);
      const [{ reply }] = timeline.turnsAt(timeline.last);
      expect(textOf(reply)).toBe('Paid **███ ███ today.');
      expect(callsOf(reply)).toMatchObject([
        {
          input: { who: '███', amount: '███', keep: 'yes' },
          corrected: undefined,
          output: { '███': ['███', 7] },
        },
      ]);
      expect(timeline.last).toBeGreaterThan(written.length / 10);
    }),
    { seed: 3, numRuns: 12 },
  );
});

test('the start of a value goes too, where a stop cut it short', () => {
  const events = [
    { type: 'text-delta', id: 't', delta: 'It is Marga' },
    of('input-start'),
    of('input-delta', { inputTextDelta: '{who: Margaret, "also": "Margar\\u00' }),
    { type: 'abort' },
  ];
  expect(JSON.stringify(redact(share('Who?', events), ['Margaret']).recording)).not.toMatch(/Mar/);
});

test.each([
  ['Call 138-0013-8000 or 13800138000', '138 0013 8000', 'Call ███ or ███'],
  ['ＡＣＭＥ, acme and A&#67;ME', 'Acme', '███, ███ and ███'],
  ['Renée, Rene\u0301e', 'Renée', '███, ███'],
  ['a\\_b@x.io and R&amp;D', 'a_b@x.io', '███ and R&amp;D'],
  ['1,200 on 2026-01-12 00:00', '1200', '███ on 2026-01-12 00:00'],
  ['50%20off (a+b)*', '(a+b)*', '50%20off ███'],
])('in “%s”, %s is masked', (text, value, expected) => {
  expect(masked(text, value)).toBe(expected);
});

test('values that overlap leave no part of either', () => {
  expect(masked('Ann Lee Ltd', 'Ann Lee', 'Lee Ltd')).toBe('███');
});

test('a word of the format can be redacted, and pictures are left out', async () => {
  const output = { images: ['data:image/png;base64,AAAA'], note: 'tool' };
  const events = [of('input-start'), of('output-available', { output }), { type: 'finish' }];
  const { recording } = redact(share('Hi', events), ['tool', 'call', 'finish', '0']);
  const reply = foldEvents((await unpackRecording(await packRecording(recording))).turns[0].events);
  expect(reply).toMatchObject({
    status: 'done',
    parts: [{ output: { images: ['███'], note: '███' } }],
  });
});

test('a link says how far it reaches', () => {
  const hosts = ['127.0.0.1', 'localhost', '[::1]', '192.168.1.9', 'chat', 'chat.example.com'];
  expect(hosts.map(linkReach)).toEqual([
    'computer',
    'computer',
    'computer',
    'network',
    'network',
    undefined,
  ]);
});
