import type { LiveReply } from '@/lib/client/reply/live-reply';
import { describeProblem, type Problem } from '@/lib/core/errors/app-error';

/** Ends a reply with why the browser could receive no more of it. Its turn may still be running. */
export function noteFailure(reply: LiveReply, problem: Problem) {
  if (reply.getReply().status !== 'streaming') return;
  reply.note(
    { type: 'data-problem', data: { problem } },
    problem.code === 'connection-lost'
      ? { type: 'abort', reason: 'interrupted' }
      : { type: 'error', errorText: describeProblem(problem) },
  );
}

/** Removes the failure note again, when the turn is about to be resumed. */
export function withdrawFailureNote(reply: LiveReply) {
  const { problem } = reply.getReply();
  if (!problem || reply.getReply().status === 'streaming') return;
  const { events } = reply.record;
  const noteStart = events.findLastIndex(
    (event) => event.type === 'data-problem' && event.data.problem === problem,
  );
  reply.replace({ ...reply.record, events: events.slice(0, noteStart) });
}
