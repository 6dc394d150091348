import { specOf } from '@/lib/tools/tool';
import 'server-only';
import { nanoid } from 'nanoid';
import { batchError } from '@/lib/core/errors/batch';
import type { OwnCall } from '@/lib/core/protocol/chat-request';
import { CALL_FOR_EACH } from '@/lib/core/protocol/limits';
import { loadBatch, runRows } from '@/lib/server/approvals/approved-rows';
import { toAppError } from '@/lib/server/http/to-app-error';
import type { ReadyCall } from '@/lib/server/runner/setup';
import { checkCall, type ToolRunner } from '@/lib/server/runner/tool-runner';

const BY_THE_USER =
  'The user made this call themselves, after the answer above. Where it differs from yours, theirs is the one to go by.';

/** Opens the card of a call that no model wrote. */
export function announceCall(
  { outlet, setup }: ToolRunner,
  { id: toolCallId, name: toolName, input }: Pick<ReadyCall, 'id' | 'name' | 'input'>,
) {
  const tool = setup.tools.get(toolName);
  if (tool) outlet.emitData('tool', specOf(tool));
  outlet.emit({ type: 'tool-input-start', toolCallId, toolName });
  outlet.emit({ type: 'tool-input-available', toolCallId, toolName, input });
}

/** A person's own step. They have filled in its form, and so it asks for no approval. */
export async function runOwnCall(runner: ToolRunner, { tool: name, input, batch: rows }: OwnCall) {
  const { outlet: turn, setup } = runner;
  const given = { id: nanoid(9), name, input, note: BY_THE_USER };
  turn.emitData('own', {});
  turn.emit({ type: 'start-step' });
  announceCall(runner, given);
  try {
    const call: ReadyCall = { ...checkCall(setup.tools, given), note: BY_THE_USER };
    if (!call.tool.readOnly) throw batchError('not-read-only', { values: { tool: name } });
    if (rows && name === CALL_FOR_EACH) {
      const { batch } = await loadBatch(runner, call, rows.id);
      turn.emitData('batch', { toolCallId: call.id, batch });
      await runRows(runner, call, {
        batch,
        approvalId: rows.id,
        choice: { ...rows.choice, isTrial: false },
      });
    } else await runner.show(call);
  } catch (error) {
    turn.signal.throwIfAborted();
    runner.fail(given, toAppError(error));
  }
  turn.emit({ type: 'finish-step' });
}
