import { withoutFiles } from '@/lib/client/attachments/without-files';
import { branchThrough } from '@/lib/client/conversations/state/branches';
import { titleOf } from '@/lib/client/conversations/state/title-of';
import type { MessageRecord, StoredConversation } from '@/lib/client/storage/records';
import { questionText } from '@/lib/client/storage/records';
import type { Locale } from '@/lib/core/i18n/locale';
import { isDelta, type LoggedEvent } from '@/lib/core/protocol/event-log';
import { callIdOf } from '@/lib/core/reply/reduce-call';
import { reduceReply } from '@/lib/core/reply/reduce-reply';
import { EMPTY_REPLY } from '@/lib/core/reply/reply';

export const RECORDING_VERSION = 1;
export const MAX_MEGABYTES = 8;

export interface RecordedTurn {
  question: string;
  events: LoggedEvent[];
}

/** All that a replay needs. Only what `toShare` makes of it leaves the browser. */
export interface Recording {
  title: string;
  turns: RecordedTurn[];
}

/** The branch that is shown. Settings, and so instructions, are no part of it. */
export function toRecording(
  { conversation, messages }: StoredConversation,
  locale: Locale = 'en',
): Recording {
  const branch = branchThrough(messages, conversation.branchId).map(({ message }) => message);
  const turns: RecordedTurn[] = [];
  for (const message of branch) {
    if (message.role === 'user')
      turns.push({ question: withoutFiles(message, locale), events: [] });
    else turns.at(-1)?.events.push(...settled(structuredClone(message.events)));
  }
  // Unless it was renamed, the title quotes the first question, which may since have been edited.
  const quote = (first?: MessageRecord) =>
    first?.role === 'user' ? titleOf(questionText(first)) : '';
  const quotes = quote(messages[0]) === conversation.title;
  return { title: quotes ? quote(branch[0]) : conversation.title, turns };
}

/** Leaves out the output that Retry discarded, and ends a reply that is still arriving. */
function settled(events: LoggedEvent[]): LoggedEvent[] {
  const kept: LoggedEvent[] = [];
  let reply = EMPTY_REPLY;
  for (const event of events) {
    if (event.type === 'reset-step' && reply.partsBeforeStep) {
      const attempt = kept.splice(kept.findLastIndex(({ type }) => type === 'start-step'));
      kept.push(...attempt.filter((one) => !isDelta(one) && callIdOf(one) === undefined));
    }
    kept.push(event);
    reply = reduceReply(reply, event);
  }
  if (reply.status === 'streaming')
    kept.push({ type: 'abort', reason: 'interrupted', at: reply.at });
  return kept;
}

/** Beyond these, a few kilobytes of link could keep a page busy for minutes. */
export function isWithinLimits({ turns }: Recording): boolean {
  const events = turns.flatMap((turn) => turn.events);
  return (
    turns.length <= 1000 &&
    turns.every((turn) => turn.events.length <= 5000) &&
    events.length <= 20_000 &&
    events.filter(({ type }) => type === 'tool-input-start').length <= 500
  );
}
