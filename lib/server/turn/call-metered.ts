import 'server-only';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import { AppError } from '@/lib/core/errors/app-error';
import { reserveBudget } from '@/lib/server/access/budget';
import { callModel, type ModelAnswer } from '@/lib/server/models/call-model';
import { costCny, type Model } from '@/lib/server/models/catalogue';

/** The model may have worked on these requests although nothing came back. */
const MAY_BE_BILLED = ['model-stalled', 'response-cut'];

type CallArguments = Parameters<typeof callModel>;

/** Calls the model within the daily budget: at its reported usage, or else at an estimate. */
export async function callMetered(
  { language, maxOutput, budgetPrice: price }: Model,
  options: CallArguments[1],
  promptTokens: number,
  emit: CallArguments[2],
): Promise<ModelAnswer> {
  if (!price) return callModel(language, options, emit);

  const settle = await reserveBudget(costCny(price, promptTokens, maxOutput));
  let reported = 0;
  let written = 0;
  let refused = false;
  try {
    return await callModel(language, options, (part) => {
      if ('delta' in part) written += estimateTokens(part.delta);
      if (part.type === 'finish') {
        reported = costCny(
          price,
          part.usage.inputTokens.total ?? 0,
          part.usage.outputTokens.total ?? 0,
        );
      }
      emit(part);
    });
  } catch (error) {
    refused =
      !options.abortSignal.aborted &&
      error instanceof AppError &&
      !MAY_BE_BILLED.includes(error.code);
    throw error;
  } finally {
    await settle(
      reported ||
        (refused && written === 0 ? 0 : costCny(price, promptTokens, Math.min(written, maxOutput))),
    );
  }
}
