import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expandLog } from '@/lib/client/reply/expand-log';
import { appendEvent } from '@/lib/core/protocol/event-log';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { Timeline } from './timeline';

const KINDS = [
  (text) => ({ type: 'text-delta', id: 'text', delta: text }),
  (text) => ({ type: 'tool-input-delta', toolCallId: 'a', inputTextDelta: text }),
  (text) => ({ type: 'tool-input-delta', toolCallId: 'b', inputTextDelta: text }),
];

const turns = fc
  .array(fc.tuple(fc.constantFrom(...KINDS), fc.stringMatching(/^[a-z上]{1,4}$/), fc.nat(200)))
  .map((deltas) => {
    let at = 0;
    const starts = ['a', 'b'].map((toolCallId) => ({
      type: 'tool-input-start',
      toolCallId,
      toolName: 'tool',
      at,
    }));
    const events = deltas.map(([make, text, gap]) => {
      at += gap;
      return { ...make(text), at };
    });
    return [...starts, ...events, { type: 'finish', at }];
  });

function toLog(events) {
  const log = [];
  for (const event of events) appendEvent(log, event);
  return log;
}

test('the compact log gives back every event with its time', () => {
  fc.assert(
    fc.property(turns, (events) => {
      expect(expandLog(toLog(events))).toEqual(events);
    }),
    { seed: 1 },
  );
});

test('wherever a replay is scrubbed to, it shows what the live view showed then', () => {
  fc.assert(
    fc.property(turns, fc.array(fc.nat()), (events, seeks) => {
      const timeline = new Timeline([{ question: 'Q', events: toLog(events) }]);
      for (const position of seeks.map((seek) => seek % (timeline.last + 1))) {
        const live = foldEvents(events.slice(0, position));
        expect(timeline.turnsAt(position)[0].reply).toEqual(live);
        expect(timeline.timeOf(position)).toBe(live.at);
      }
    }),
    { seed: 2 },
  );
});
