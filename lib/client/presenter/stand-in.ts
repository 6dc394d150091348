import { customAlphabet } from 'nanoid';
import { saveChange } from '@/lib/client/conversations/history/edit-conversation';
import { settleApprovals } from '@/lib/client/conversations/receiving/settle-approvals';
import { stopAllTurns } from '@/lib/client/conversations/receiving/stop-replies';
import { wasApproved } from '@/lib/client/conversations/sending/earlier-runs';
import { childOf } from '@/lib/client/conversations/sending/send';
import { getThread, setThread } from '@/lib/client/conversations/state/chat-store';
import { LiveReply } from '@/lib/client/reply/live-reply';
import { keepFiles } from '@/lib/client/storage/files';
import { heldIn } from '@/lib/client/storage/records';
import type { Label } from '@/lib/core/i18n/locale';
import type { LoggedEvent } from '@/lib/core/protocol/event-log';
import { heldData } from '@/lib/core/protocol/held-data';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { callsOf } from '@/lib/core/reply/reply';
import type { Rehearsal } from './rehearsal';
import { detach, recordedFiles } from './rehearsal';

/** Ends `failed`, and makes a recording the next version of it, from which the talk goes on. */
export function standIn(failed: LiveReply, rehearsal: Rehearsal): LiveReply | undefined {
  const thread = getThread(failed.record.conversationId);
  if (!thread) return;
  const { conversation, messages } = thread;
  stopAllTurns(conversation.id);
  settleApprovals(conversation.id, (one) => (one === failed ? 'passed-over' : undefined)).catch(
    () => {},
  );
  const after = callsOf(failed.getReply())
    .filter(wasApproved)
    .map(({ spec, name }) => spec?.title ?? name);

  const earlier = messages.flatMap((message) =>
    message.role === 'assistant' ? message.record.events : [],
  );
  void recordedFiles(rehearsal).then((files) => keepFiles(conversation.id, files));
  const reply = new LiveReply({
    ...childOf(thread, failed.parentId),
    role: 'assistant',
    runs: 1,
    events: fitAfter(earlier, rehearsal.events, after.length > 0 ? after : undefined),
  });
  setThread(conversation.id, { ...thread, messages: [...messages, reply] });
  const place = { branchId: reply.id, activeAt: reply.createdAt };
  void saveChange({ conversation, messages: [reply.record], place });
  return reply;
}

/** Every provider takes an id of nine letters and digits. */
const newCallId = customAlphabet('0123456789abcdef', 9);

/** The recording, labelled, with no call id or table name that an earlier reply has taken. */
export function fitAfter(
  earlier: LoggedEvent[],
  recorded: LoggedEvent[],
  after?: Label[],
): LoggedEvent[] {
  const own = foldEvents(recorded);
  const ids = new Map(callsOf(own).map(({ id }) => [id, newCallId()]));
  const tables = renumbering(numbersIn(earlier, 'tables'), numbersIn(detach(recorded), 'tables'));
  const documents = renumbering(
    numbersIn(earlier, 'documents'),
    numbersIn(detach(recorded), 'documents'),
  );
  const rename = (text: string) =>
    text.replace(/\b([td])([1-9]\d*)\b/g, (_, kind, number) => {
      return kind + (kind === 't' ? tables : documents)(Number(number));
    });

  function withNewNames(event: LoggedEvent): LoggedEvent {
    switch (event.type) {
      case 'tool-input-delta':
        return { ...event, inputTextDelta: rename(event.inputTextDelta) };
      case 'tool-input-available':
        return { ...event, input: JSON.parse(rename(JSON.stringify(event.input))) };
      case 'data-summary':
        return { ...event, data: { ...event.data, text: rename(event.data.text) } };
      case 'tool-output-available': {
        const held = heldData.safeParse(event.providerMetadata?.data).data;
        const data = held && {
          ...held,
          tables: held.tables.map(tables),
          documents: held.documents.map(documents),
          origin: held.origin && { ...held.origin, from: held.origin.from?.map(tables) },
        };
        return { ...event, providerMetadata: data ? { data } : event.providerMetadata };
      }
      default:
        return event;
    }
  }

  function withNewId<Part extends object>(part: Part): Part {
    if ('toolCallId' in part)
      return { ...part, toolCallId: ids.get(String(part.toolCallId)) ?? part.toolCallId };
    return 'data' in part ? { ...part, data: withNewId(Object(part.data)) } : part;
  }

  return [
    { type: 'data-recorded', data: { after }, at: 0 },
    ...detach(recorded).map(withNewNames).map(withNewId),
  ];
}

function numbersIn(events: LoggedEvent[], kind: 'tables' | 'documents'): number[] {
  return heldIn(events).flatMap((held) => heldData.safeParse(held).data?.[kind] ?? []);
}

function renumbering(taken: number[], own: number[]) {
  const shift = Math.max(0, Math.max(0, ...taken) + 1 - Math.min(...own));
  return (number: number) => (own.includes(number) ? number + shift : number);
}
