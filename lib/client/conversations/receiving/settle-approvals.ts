import { fetchJson } from '@/lib/client/reply/fetch-json';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { AppError } from '@/lib/core/errors/app-error';
import type { ApprovalsAnswer, AskedAbout } from '@/lib/core/protocol/approvals';
import type { TurnChunk, TurnData } from '@/lib/core/protocol/turn-event';
import { type CallPart, callsOf, isInDoubt } from '@/lib/core/reply/reply';
import { saveReply } from '../receiving/keep-saving';
import { chatStore, getThread } from '../state/chat-store';

const CHECK_MS = 15_000;
const SOON_MS = 1500;

const isPending = (call: CallPart) => call.problem?.code === 'outcome-pending';
/** Its other rows may yet be run, from a later card or another device. */
const hasRowsLeft = ({ state, batch, rows }: CallPart) =>
  state === 'done' && Boolean(batch?.input.rows.some((_, row) => rows?.[row]?.state !== 'done'));

const isUnsettled = (call: CallPart) =>
  Boolean(call.approvalId) &&
  (call.state === 'approval' ||
    hasRowsLeft(call) ||
    isPending(call) ||
    (call.state === 'stopped' && isInDoubt(call)));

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
      target: call.batch?.tool.name,
      rowsSeen: call.state === 'done' ? (call.rowsVersion ?? 'none') : undefined,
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
    const rows = chunks?.find((chunk) => chunk.type === 'data-rows');
    const others = chunks?.filter((chunk) => chunk !== rows);
    if (rows && showRows(reply, now, rows.data)) changed.add(reply);
    if (call.state === 'done') continue;
    if (show(reply, call, others?.[0] && others, calls[index]?.decline === 'passed-over'))
      changed.add(reply);
  }
  await Promise.all([...changed].map((reply) => saveReply(reply)));
  if (open.some(({ reply, call }) => call.batch && callsOf(reply.getReply()).some(isPending)))
    checkSoon();
  const failure = answers.find(({ problem }, index) => problem && calls[index]?.decline)?.problem;
  if (failure) throw new AppError(failure);
}

function showRows(reply: LiveReply, call: CallPart, { rows, ...rest }: TurnData['rows']): boolean {
  if (rest.version === call.rowsVersion) return false;
  // What this page saw end is not made unknown by a record that has since been lost.
  const news = Object.entries(rows).filter(([row, { state, attempt }]) => {
    const known = call.rows?.[row];
    return attempt !== known?.attempt || (state !== known?.state && known?.state !== 'done');
  });
  reply.append([
    {
      type: 'data-rows',
      data: { ...rest, rows: Object.fromEntries(news) },
      at: reply.getReply().at,
    },
  ]);
  return true;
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

function check() {
  const { currentId } = chatStore.getState();
  if (currentId && !document.hidden) settleApprovals(currentId).catch(() => {});
}

let soon: ReturnType<typeof setTimeout> | undefined;

function checkSoon() {
  clearTimeout(soon);
  soon = setTimeout(check, SOON_MS);
}

/** Keeps the conversation on screen true to the server's record, whatever other devices do. */
export function watchApprovals() {
  chatStore.subscribe(({ currentId, threads, busyIds }, before) => {
    // A stopped batch lets the rows that are under way end.
    if (busyIds.length < before.busyIds.length) checkSoon();
    if (
      currentId &&
      (currentId !== before.currentId || (threads.get(currentId) && !before.threads.get(currentId)))
    )
      check();
  });
  for (const type of ['focus', 'online', 'visibilitychange']) addEventListener(type, check);
  setInterval(check, CHECK_MS);
}
