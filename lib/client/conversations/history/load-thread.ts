import { LiveReply } from '@/lib/client/reply/live-reply';
import { keepObjects } from '@/lib/client/reply/stored-objects';
import { withNewerEdits } from '@/lib/client/storage/edits';
import { isAhead, isMessage, type MessageRecord } from '@/lib/client/storage/records';
import { recoverStashed } from '@/lib/client/storage/stash';
import { storage } from '@/lib/client/storage/storage';
import { tryStorage } from '@/lib/client/storage/try-storage';
import { resumeReply } from '../receiving/resume-reply';
import { stopOvertakenTurns } from '../receiving/stop-replies';
import { byCreation } from '../state/branches';
import { chatStore, getThread, setThread } from '../state/chat-store';
import { isHeld, whenReleased } from '../state/other-tabs';
import type { Message } from '../state/thread';

export async function loadList(listLimit = chatStore.getState().listLimit) {
  chatStore.setState({ listLimit });
  const list = await tryStorage(() => storage.readConversations(listLimit));
  chatStore.setState({ list: list ?? [] });
}

export async function loadEverything() {
  await Promise.all([loadList(), ...[...chatStore.getState().threads.keys()].map(loadThread)]);
}

/** Reads a conversation, or merges what other tabs have stored into the copy that is open. */
export async function loadThread(id: string) {
  await tryStorage(recoverStashed);
  const stored = await tryStorage(() => storage.readConversation(id));
  const open = getThread(id);
  if (!stored) return setThread(id, open ?? null);

  const messages = new Map(open?.messages.map((message) => [message.id, message]));
  let damaged = 0;
  for (const record of stored.messages) {
    try {
      messages.set(record.id, merge(messages.get(record.id), record));
    } catch {
      damaged++;
    }
  }
  // Each tab stays on the branch that it shows.
  const own = (open ?? stored).conversation;
  setThread(id, {
    conversation: { ...withNewerEdits(stored.conversation, own), branchId: own.branchId },
    messages: [...messages.values()].sort(byCreation),
    damaged,
  });
  stopOvertakenTurns(id);
  // The last page may have closed before it had a large table.
  const last = getThread(id)?.messages.at(-1);
  if (!open && last?.role === 'assistant') keepObjects(id, last.record.events);
  for (const message of messages.values()) {
    if (message.role === 'assistant' && isUnattended(message)) void settle(message, !open);
  }
}

function merge(known: Message | undefined, record: MessageRecord): Message {
  if (!isMessage(record)) throw new TypeError('Damaged message');
  if (record.role === 'user') return known ?? record;
  if (known?.role !== 'assistant') return new LiveReply(record);
  if (!known.connection && isAhead(record, known.record)) known.replace(record);
  return known;
}

function isUnattended(reply: LiveReply): boolean {
  return !reply.connection && reply.getReply().status === 'streaming';
}

const settling = new WeakSet<LiveReply>();

/** An unfinished reply is either being received by another tab, or has lost its receiver. */
async function settle(reply: LiveReply, justOpened: boolean) {
  if (settling.has(reply)) return;
  settling.add(reply);
  if (await isHeld(reply.id)) {
    await whenReleased(reply.id);
    await loadThread(reply.record.conversationId);
  } else if (!navigator.locks && !justOpened) {
    await whenQuiet(reply);
  }
  settling.delete(reply);
  if (!isUnattended(reply)) return;
  if (reply.record.resume) await resumeReply(reply);
  else reply.append([{ type: 'abort', reason: 'interrupted', at: reply.getReply().at }]);
}

const QUIET_MS = 4000;

/** With no locks to tell by, a reply is another tab's for as long as newer copies of it arrive. */
async function whenQuiet(reply: LiveReply) {
  for (let seen: unknown; seen !== reply.record; ) {
    seen = reply.record;
    await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  }
}
