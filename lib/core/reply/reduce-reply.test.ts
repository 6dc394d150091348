import { expect, test } from 'vitest';
import { foldEvents } from './reduce-reply';

const step = { type: 'start-step' };
const text = (delta) => ({ type: 'text-delta', id: 'a', delta });
const call = { type: 'tool-input-start', toolCallId: 'a', toolName: 'get_time' };
const shown = (...events) =>
  foldEvents(events.map((event) => ({ ...event, at: 0 }))).parts.map(
    (part) => part.text ?? part.name,
  );

test('text that follows a call stays apart from the next step’s answer', () => {
  expect(shown(step, call, text('Checking.'), step, text('# Noon'))).toEqual([
    'get_time',
    'Checking.',
    '# Noon',
  ]);
});

test('text that was cut off is carried on by the next step', () => {
  expect(shown(step, call, step, text('One, tw'), step, text('o'), text('.'))).toEqual([
    'get_time',
    'One, two.',
  ]);
});
