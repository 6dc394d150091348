import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { AppError } from '@/lib/core/errors/app-error';
import { reserveBudget } from '@/lib/server/access/budget';
import { callModel } from '@/lib/server/models/call-model';
import { costCny } from '@/lib/server/models/infly/infly-models';
import type { ModelCall, ModelEvent, ModelOutcome } from '@/lib/server/models/repair/wire';

/** The model may have worked on these requests although nothing came back. */
const MAY_BE_BILLED = ['model-stalled', 'response-cut'];

/** Calls the model within the daily budget: at its reported usage, or else at an estimate. */
export async function callMetered(
  call: ModelCall,
  promptTokens: number,
  emit: (event: ModelEvent) => void,
): Promise<ModelOutcome> {
  const settle = await reserveBudget(costCny(call.model, promptTokens));
  let reported: number | undefined;
  let written = 0;
  let refused = false;
  try {
    return await callModel(call, (event) => {
      if (event.type === 'usage') reported = event.inputTokens + event.outputTokens;
      if ('delta' in event) written += estimateTokens(event.delta);
      emit(event);
    });
  } catch (error) {
    refused =
      !call.signal.aborted && error instanceof AppError && !MAY_BE_BILLED.includes(error.code);
    throw error;
  } finally {
    const estimate = refused && written === 0 ? 0 : promptTokens + written;
    await settle(costCny(call.model, reported || estimate));
  }
}
