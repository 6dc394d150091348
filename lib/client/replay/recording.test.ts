import { expect, test } from 'vitest';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { toRecording } from './recording';
import { toShare } from './to-share';

test('a recording holds nothing that an edit or Retry replaced, and always ends', () => {
  const events = [
    { type: 'start-step' },
    { type: 'text-delta', id: 'a', delta: 'Secret draft' },
    { type: 'tool-input-start', toolCallId: 'a', toolName: 'secret_tool' },
    { type: 'abort' },
    { type: 'reset-step' },
    { type: 'start' },
    { type: 'start-step' },
    { type: 'text-delta', id: 'b', delta: 'Fine' },
  ].map((event, at) => ({ ...event, at }));
  const recording = toShare(
    toRecording({
      conversation: { title: 'Secret question', branchId: 'reply' },
      messages: [
        {
          id: 'first',
          parentId: null,
          role: 'user',
          parts: [{ type: 'text', text: 'Secret question' }],
        },
        { id: 'edited', parentId: null, role: 'user', parts: [{ type: 'text', text: 'Question' }] },
        { id: 'reply', parentId: 'edited', role: 'assistant', events },
      ],
    }),
  );
  expect(JSON.stringify(recording)).not.toMatch(/secret/i);
  expect(foldEvents(recording.turns[0].events)).toMatchObject({
    status: 'interrupted',
    parts: [{ text: 'Fine' }],
  });
});
