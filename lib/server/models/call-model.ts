import 'server-only';
import { AppError } from '@/lib/core/errors/app-error';
import { modelError } from '@/lib/core/errors/model';
import { exchange } from './compatible/exchange';
import { negotiate } from './compatible/negotiate';
import { completionsUrl } from './compatible/post-request';
import { streamThroughProvider } from './compatible/provider';
import type { ChatRequest } from './infly/follow-up-shapes';
import { describeModel } from './infly/infly-models';
import { mergeDeltas } from './repair/merge-deltas';
import type { Delta } from './repair/output';
import { Rejection } from './repair/rejection';
import { ResponseReader } from './repair/response-reader';
import type { ModelCall, ModelEvent, ModelOutcome } from './repair/wire';

/**
 * One model step. Rejects with an AppError, or with the signal's reason, and only after everything
 * that arrived has been emitted.
 */
export async function callModel(
  call: ModelCall,
  emit: (event: ModelEvent) => void,
): Promise<ModelOutcome> {
  const { endpoint, model, tools, signal } = call;
  const offered = describeModel(model).supportsTools ? tools.map(({ name }) => name) : [];
  const { origin, pathname } = completionsUrl(endpoint);
  let outcome: ModelOutcome | undefined;
  let failure: unknown;
  let closingEvents: ModelEvent[] = [];

  async function repairStage(request: ChatRequest, send: (deltas: Delta[]) => void) {
    const merged = mergeDeltas(send);
    const inMode = endpoint.stream ? request : { ...withoutStreamOptions(request), stream: false };
    try {
      outcome = await negotiate(call, inMode, (body) => {
        emit({ type: 'request', url: origin + pathname, body });
        const reader = new ResponseReader(offered, endpoint.stream, merged.write);
        return exchange(call, body, reader).finally(() => {
          closingEvents = reader.close();
        });
      });
    } catch (error) {
      failure = error;
    }
    merged.close();
  }

  await streamThroughProvider(call, repairStage, emit);
  for (const event of closingEvents) emit(event);
  signal.throwIfAborted();
  if (outcome) return outcome;
  if (failure instanceof Rejection) throw failure.explain(call);
  throw failure instanceof AppError ? failure : modelError('response-corrupt', { cause: failure });
}

function withoutStreamOptions({ stream_options: _, ...request }: ChatRequest): ChatRequest {
  return request;
}
