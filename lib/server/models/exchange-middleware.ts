import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4Middleware,
  LanguageModelV4StreamPart,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import { JSONParseError, TypeValidationError } from '@ai-sdk/provider';
import { modelError } from '@/lib/core/errors/model';
import { systemCode } from '@/lib/server/runtime/system-code';
import type { Endpoint } from './http/endpoint';
import { Exchange } from './http/exchange';
import { Rejection } from './http/rejection';
import { negotiate } from './negotiate';

type Send = (part: LanguageModelV4StreamPart) => void;

/**
 * What every provider gets: retries, time limits and our own errors. The inspector's facts are added
 * to the parts as provider metadata under `wire`.
 */
export function exchangeMiddleware(endpoint: Endpoint): LanguageModelV4Middleware {
  return {
    specificationVersion: 'v4',
    async wrapStream({ model, params }) {
      let isRead = true;
      const stream = new ReadableStream<LanguageModelV4StreamPart>({
        async start(controller) {
          const send: Send = (part) => isRead && controller.enqueue(part);
          await negotiate(endpoint, params, (call) => attempt(endpoint, model, call, send)).catch(
            (error) =>
              send({
                type: 'error',
                error: error instanceof Rejection ? error.explain(endpoint) : error,
              }),
          );
          if (isRead) controller.close();
        },
        cancel() {
          isRead = false;
        },
      });
      return { stream };
    },
  };
}

/** One request. It throws a Rejection only if nothing came, so that the request can be tried again. */
async function attempt(
  endpoint: Endpoint,
  model: LanguageModelV4,
  call: LanguageModelV4CallOptions,
  send: Send,
) {
  const { abortSignal, tools = [] } = call;
  abortSignal?.throwIfAborted();
  const exchange = new Exchange(
    endpoint,
    tools.map(({ name }) => name),
    send,
  );
  const onAbort = () => exchange.hangUp(abortSignal?.reason);
  abortSignal?.addEventListener('abort', onAbort);
  if (
    call.temperature !== undefined &&
    Object(call.providerOptions?.compatible?.dialect).temperature === false
  ) {
    exchange.repairs.add('temperature-refused');
  }

  let hasOutput = false;
  try {
    const { stream } = await model.doStream({ ...call, abortSignal: exchange.signal });
    for await (const part of stream) {
      if (part.type === 'error') exchange.failure ??= toRejection(part.error);
      else send(withFacts(part, exchange));
      if (!('delta' in part) && part.type !== 'tool-input-start') continue;
      hasOutput = true;
      // For a compatible provider the repair resets this timer, as only it sees the output that it
      // holds back.
      if (endpoint.type !== 'openai-compatible') exchange.wait('betweenOutputs');
    }
  } catch (error) {
    exchange.failure ??= exchange.signal.reason ?? toRejection(error);
  } finally {
    exchange.stopWaiting();
    abortSignal?.removeEventListener('abort', onAbort);
  }

  const { failure } = exchange;
  if (failure === undefined) return;
  exchange.hangUp();
  throw failure instanceof Rejection && hasOutput ? failure.explain(endpoint) : failure;
}

function toRejection(error: unknown): unknown {
  if (JSONParseError.isInstance(error) || TypeValidationError.isInstance(error))
    return modelError('response-corrupt');
  const { message = error, statusCode: code } = Object(error);
  if (systemCode(error) === 'ECONNRESET') return modelError('response-cut');
  return new Rejection(
    JSON.stringify({ error: error instanceof Error ? { message, code } : error }),
  );
}

function withFacts(
  part: LanguageModelV4StreamPart,
  { calls, repairs, reasoningDetails }: Exchange,
): LanguageModelV4StreamPart {
  const adding = (facts: SharedV4ProviderMetadata) =>
    ({ ...part, providerMetadata: { ...Object(part).providerMetadata, ...facts } }) as typeof part;
  if (part.type === 'finish') return adding({ wire: { repairs: [...repairs] } });
  const { fragments, thoughtSignature } =
    calls.get(Object(part).toolCallId ?? Object(part).id) ?? {};
  if (part.type === 'tool-input-end' && fragments) return adding({ wire: { ...fragments } });
  if (part.type !== 'tool-call') return part;
  return adding({
    // Gemini may send it after the call has begun, which is too late for the SDK.
    ...(thoughtSignature && { google: { thoughtSignature } }),
    ...(reasoningDetails[0] && { openrouter: { reasoning_details: reasoningDetails.splice(0) } }),
  });
}
