import {
  type LanguageModelV4,
  type LanguageModelV4CallOptions,
  type LanguageModelV4StreamPart,
  UnsupportedFunctionalityError,
} from '@ai-sdk/provider';
import { Rejection } from '../repair/rejection';
import { ResponseReader } from '../repair/response-reader';
import type { Endpoint } from '../repair/wire';
import { dialectOf, remember } from './dialect';
import { exchange } from './exchange';
import { negotiate } from './negotiate';
import { PartWriter } from './part-writer';
import { shownAddress } from './shown-address';

/**
 * An OpenAI-compatible endpoint as one of the SDK's models. The SDK's own provider would skip a
 * frame that it can't read, and a tool would then run on what was left of its arguments.
 */
export function compatibleModel(endpoint: Endpoint): LanguageModelV4 {
  return {
    specificationVersion: 'v4',
    provider: 'openai-compatible',
    modelId: endpoint.model,
    supportedUrls: {},
    doGenerate() {
      throw new UnsupportedFunctionalityError({ functionality: 'doGenerate; use doStream' });
    },
    async doStream(options) {
      const { abortSignal } = options;
      // `AbortSignal.any` would do, at several times the cost.
      const stopped = new AbortController();
      const onAbort = () => stopped.abort(abortSignal?.reason);
      if (abortSignal?.aborted) onAbort();
      abortSignal?.addEventListener('abort', onAbort);
      let isRead = true;
      const stream = new ReadableStream<LanguageModelV4StreamPart>({
        async start(controller) {
          const parts = new PartWriter((part) => isRead && controller.enqueue(part));
          await respond(endpoint, { ...options, abortSignal: stopped.signal }, parts);
          abortSignal?.removeEventListener('abort', onAbort);
          if (isRead) controller.close();
        },
        cancel(reason) {
          isRead = false;
          stopped.abort(reason);
        },
      });
      return { stream };
    },
  };
}

async function respond(
  endpoint: Endpoint,
  options: LanguageModelV4CallOptions & { abortSignal: AbortSignal },
  parts: PartWriter,
) {
  const offered = endpoint.supportsTools ? (options.tools ?? []).map(({ name }) => name) : [];
  let reader: ResponseReader | undefined;

  const outcome = await negotiate(endpoint, options, (body) => {
    parts.request(shownAddress(endpoint), body);
    reader = new ResponseReader(offered, endpoint.stream, parts.write);
    if (options.temperature !== undefined && !('temperature' in body)) {
      reader.repaired('temperature-refused');
    }
    return exchange(endpoint, body, reader, options.abortSignal);
  }).catch((error) => ({ error: error instanceof Rejection ? error.explain(endpoint) : error }));

  if (reader?.hasReasoningContent && dialectOf(endpoint).reasoning === undefined) {
    remember(endpoint, { reasoning: true });
  }
  parts.end(reader, outcome);
}
