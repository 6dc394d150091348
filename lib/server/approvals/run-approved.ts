import type { PastCall } from '@/lib/core/context/history';
import { withoutNote } from '@/lib/core/context/notes';
import { resultText } from '@/lib/core/context/read-history';
import { AppError } from '@/lib/core/errors/app-error';
import type { Outcome } from '@/lib/core/protocol/admin';
import { boundValue } from '@/lib/core/protocol/bound-value';
import { splitImages } from '@/lib/core/protocol/result-images';
import { recordApproval } from '@/lib/server/audit/audit-trail';
import { Unparsed } from '@/lib/server/bytes/unparsed';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { ToolContext } from '@/lib/tools/tool';
import { outcomeOf, toolFailure } from '../runner/failure';
import type { ReadyCall } from '../runner/setup';
import type { ToolRunner } from '../runner/tool-runner';
import { approvalOf, type Proposal, type Verdict, wasEdited } from './approval-records';

const EDITED = 'The user edited the arguments before approving. It ran with these, as they wished:';

const startOf = (value: unknown) =>
  value instanceof Unparsed
    ? { note: 'Done. Its large result is not kept.' }
    : boundValue(splitImages(value).rest, 300, 8000).value;

/**
 * Runs a call whose approval this request has claimed, and records how it ends. Resolves with nothing
 * if it was never sent. A `confirm-only` call may have no `proposal`, and then gets no verdict.
 */
export async function runApproved(
  runner: ToolRunner,
  call: ReadyCall,
  approvalId: string,
  proposal?: Proposal,
): Promise<PastCall | undefined> {
  const { outlet, setup } = runner;
  const { caller, conversation } = setup;
  const { input } = call;
  const approval = proposal && approvalOf(caller.visitor, approvalId);
  const entry = {
    ...proposal,
    visitor: caller.visitor,
    email: caller.user?.email,
    conversation,
    turn: outlet.id,
    tool: call.name,
  };
  const audit = await recordApproval({ ...entry, approved: input }).catch(async (error) => {
    await approval?.reopen();
    throw toAppError(error);
  });

  const note = wasEdited(approvalId, input) ? `${EDITED} ${JSON.stringify(input)}` : undefined;
  let outcome = 'not-run' as Outcome;
  let recorded: Promise<unknown> | undefined;
  /** Only the first ending counts, and it is on record before any page hears of it. */
  function record(ending: Outcome, more?: Partial<Verdict>) {
    if (recorded) return recorded;
    outcome = ending;
    if (ending !== 'not-run') outlet.emitData('decided', { toolCallId: call.id });
    recorded = Promise.resolve(
      ending === 'not-run'
        ? approval?.reopen()
        : approval?.conclude({ ...more, outcome: ending, input }),
    );
    return recorded;
  }
  async function run(context: ToolContext) {
    // It stays so if the call is stopped or runs out of time.
    outcome = 'unknown';

    const result = await call.run(context).catch(async (error) => {
      const { problem } = toolFailure(call, error);
      if (!context.signal.aborted) await record(outcomeOf(problem), { problem });
      throw new AppError(problem);
    });
    await record('done', {
      output: startOf(result.output),
      told: resultText(startOf(result.forModel), note),
    });
    return result;
  }

  let ended: PastCall | undefined;
  try {
    ended = await runner.show({ ...call, run, note });
  } finally {
    await record(outcome);
    await audit(outcome, ended && withoutNote(ended.result));
  }
  return outcome === 'not-run' ? undefined : ended;
}
