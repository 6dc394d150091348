import { expect, test } from 'vitest';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { testableCalls } from './write-case';

test('a call is saved as the model proposed it, not as a person edited it', () => {
  const call = { toolCallId: 'a', toolName: 'create_calendar_event', at: 0 };
  const reply = foldEvents([
    { ...call, type: 'tool-input-start' },
    { ...call, type: 'tool-input-available', input: { title: 'Review' } },
    { ...call, type: 'tool-approval-request', approvalId: 'id' },
    { ...call, type: 'tool-input-available', input: { title: 'Launch' } },
  ]);
  expect(testableCalls(reply).map(({ input }) => input)).toEqual([{ title: 'Review' }]);
});
