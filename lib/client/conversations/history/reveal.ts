import { createStore } from 'zustand/vanilla';
import { questionText } from '@/lib/client/storage/records';
import type { Said, Source } from '@/lib/core/figures/sources';
import { callsOf } from '@/lib/core/reply/reply';
import { messagesUpTo } from '../state/branches';
import { chatStore, getThread } from '../state/chat-store';

export interface RevealedCell {
  /** Such as t1. */
  table: string;
  row?: number;
  column?: string;
}

/** The cell that was last opened from a figure, which its table scrolls to and marks. */
export const revealedCell = createStore<RevealedCell | null>(() => null);

export function saidUpTo(conversationId: string, messageId: string): Said[] {
  return messagesUpTo(getThread(conversationId)?.messages ?? [], messageId).map((message) =>
    message.role === 'user'
      ? { id: message.id, text: questionText(message) }
      : { id: message.id, reply: message.getReply() },
  );
}

export function reveal(
  { messageId, call }: Pick<Source, 'messageId' | 'call'>,
  cell?: RevealedCell,
) {
  const within = call ? `[data-call="${CSS.escape(call.id)}"] > details` : undefined;
  chatStore.setState({ sought: { messageId, words: '', within } });
  revealedCell.setState(cell ?? null, true);
}

/** The call or the file that a table came from. */
export function findTable(branch: Said[], name: string) {
  const number = Number(name.slice(1));
  for (const [at, said] of branch.entries()) {
    if ('text' in said) continue;
    const call = callsOf(said.reply).find(({ held }) => held?.tables.includes(number));
    if (call) return { messageId: said.id, call };
    if (said.reply.files?.some(({ tables }) => tables.includes(number)))
      return { messageId: branch[at - 1]?.id ?? said.id };
  }
}
