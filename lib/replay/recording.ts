import { branchThrough } from '@/lib/conversations/branches';
import type { StoredConversation } from '@/lib/conversations/records';
import type { LoggedEvent } from '@/lib/stream/event-log';

export const RECORDING_VERSION = 1;

export interface RecordedTurn {
  question: string;
  events: LoggedEvent[];
}

/** All that a replay needs, and all that sharing one gives away. */
export interface Recording {
  title: string;
  turns: RecordedTurn[];
}

/** The branch that is shown. Settings, and so instructions, are no part of it. */
export function toRecording({ conversation, messages }: StoredConversation): Recording {
  const turns: RecordedTurn[] = [];
  for (const { message } of branchThrough(messages, conversation.branchId)) {
    if (message.role === 'user') turns.push({ question: message.text, events: [] });
    else turns.at(-1)?.events.push(...structuredClone(message.events).flatMap(shownPart));
  }
  return { title: conversation.title, turns };
}

/** Reasoning may quote the instructions, so it is shared only on request. */
export function withoutReasoning({ title, turns }: Recording): Recording {
  return {
    title,
    turns: turns.map(({ question, events }) => ({
      question,
      events: events.filter(({ type }) => !type.startsWith('reasoning-')),
    })),
  };
}

/** What a viewer can't see isn't sent along. */
function shownPart(event: LoggedEvent): LoggedEvent[] {
  switch (event.type) {
    case 'data-request':
    case 'data-summary':
    case 'data-context':
    case 'data-repairs':
      return [];
    case 'data-turn':
      return [{ ...event, data: { ...event.data, id: '' } }];
    case 'tool-approval-request':
      return [{ ...event, approvalId: '' }];
    case 'error':
    case 'tool-input-error':
    case 'tool-output-error':
      return [{ ...event, errorText: '' }];
    default:
      return [event];
  }
}
