import { fetchJson } from '@/lib/client/reply/fetch-json';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { AppError } from '@/lib/core/errors/app-error';
import type { ApprovalsAnswer, AskedAbout } from '@/lib/core/protocol/approvals';
import type { TurnChunk } from '@/lib/core/protocol/turn-event';
import { type CallPart, callsOf, isInDoubt } from '@/lib/core/reply/reply';
import { saveReply } from '../receiving/keep-saving';
import { chatStore, getThread } from '../state/chat-store';

const CHECK_MS = 15_000;

const isPending = (call: CallPart) => call.problem?.code === 'outcome-pending';
const isUnsettled = (call: CallPart) =>
  Boolean(call.approvalId) &&
  (call.state === 'approval' || isPending(call) || (call.state === 'stopped' && isInDoubt(call)));

/**
 * Asks the server what became of every approval in a conversation whose end this page doesn't know,
 * and shows that. `decline` picks those that should no longer wait. Rejects if one of them may still.
 */
export async function settleApprovals(
  conversation: string,
  decline?: (reply: LiveReply, call: CallPart) => AskedAbout['decline'],
) {
  const isAtRest = (reply: LiveReply) => reply.getReply().status !== 'streaming';
  const open = (getThread(conversation)?.messages ?? [])
    .flatMap((reply) =>
      reply.role === 'assistant' && isAtRest(reply)
        ? callsOf(reply.getReply())
            .filter(isUnsettled)
            .map((call) => ({ reply, call }))
        : [],
    )
    .slice(-100);
  if (open.length === 0) return;
  const calls = open.map(
    ({ reply, call }): AskedAbout => ({
      approvalId: call.approvalId ?? '',
      toolCallId: call.id,
      toolName: call.name,
      wasApproved: call.state !== 'approval',
      decline: decline?.(reply, call),
    }),
  );
  const answers = await fetchJson<ApprovalsAnswer>('/api/approvals', { conversation, calls });

  const changed = new Set<LiveReply>();
  for (const [index, { reply, call }] of open.entries()) {
    const { chunks, problem } = answers[index] ?? {};
    const now = callsOf(reply.getReply()).find(({ id }) => id === call.id);
    // The person may have decided meanwhile, and that request gets the later word.
    if (problem || now?.times.ran !== call.times.ran || now?.state !== call.state) continue;
    if (show(reply, call, chunks, calls[index]?.decline === 'passed-over')) changed.add(reply);
  }
  await Promise.all([...changed].map((reply) => saveReply(reply)));
  const failure = answers.find(({ problem }, index) => problem && calls[index]?.decline)?.problem;
  if (failure) throw new AppError(failure);
}

/** No time is added, so that the copy in which it all happened stays the one that is further on. */
function show(
  reply: LiveReply,
  call: CallPart,
  chunks: TurnChunk[] | undefined,
  wentOn: boolean,
): boolean {
  const { at, status } = reply.getReply();
  const add = (...more: TurnChunk[]) => reply.append(more.map((chunk) => ({ ...chunk, at })));
  const isSame = chunks
    ? isPending(call) &&
      chunks.some(
        (one) => one.type === 'data-problem' && one.data.problem.code === 'outcome-pending',
      )
    : call.state === 'approval';
  if (isSame) return false;
  // Keeps a tab that still shows the form from storing its own copy over this one.
  if (chunks?.at(-1)?.type === 'tool-output-denied') reply.record.runs++;

  add(
    ...(chunks ?? [
      { type: 'tool-approval-request', toolCallId: call.id, approvalId: call.approvalId ?? '' },
    ]),
  );
  if (status === 'streaming') return true;
  if (!chunks || (status === 'waiting' && wentOn)) add({ type: 'finish' });
  else if (
    status === 'waiting' &&
    callsOf(reply.getReply()).every(({ state }) => state !== 'approval')
  ) {
    add({ type: 'abort', reason: 'interrupted' });
  }
  return true;
}

/** Keeps the conversation on screen true to the server's record, whatever other devices do. */
export function watchApprovals() {
  function check() {
    const { currentId } = chatStore.getState();
    if (currentId && !document.hidden) settleApprovals(currentId).catch(() => {});
  }
  chatStore.subscribe(({ currentId, threads }, before) => {
    if (
      currentId &&
      (currentId !== before.currentId || (threads.get(currentId) && !before.threads.get(currentId)))
    )
      check();
  });
  for (const type of ['focus', 'online', 'visibilitychange']) addEventListener(type, check);
  setInterval(check, CHECK_MS);
}
