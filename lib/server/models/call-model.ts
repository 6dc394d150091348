import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import 'server-only';
import type {
  LanguageModelV4,
  LanguageModelV4CallOptions,
  LanguageModelV4StreamPart,
  LanguageModelV4ToolCall,
  SharedV4ProviderMetadata,
} from '@ai-sdk/provider';
import { AppError } from '@/lib/core/errors/app-error';
import { modelError } from '@/lib/core/errors/model';
import { isObject, type JsonObject, parseJson } from '@/lib/core/json/parse-json';
import { logError } from '@/lib/server/runtime/log';
import { newCallId } from './repair/new-call-id';

/** A call from a response that ended properly. */
export type FinishedCall = {
  /** Ours, because providers reuse theirs from one response to the next. */
  id: string;
  name: string;
  /** What has to go back with the call. `origin` holds the model's own id for it. */
  providerMetadata: SharedV4ProviderMetadata;
} & ({ input: JsonObject } | { malformed: string });

/** Reasoning that its provider has signed or encrypted, and wants back with the calls that it led to. */
export interface Thought {
  text: string;
  providerOptions?: SharedV4ProviderMetadata;
}

export interface ModelAnswer {
  text: string;
  reasoning: string;
  /** `length`: the token limit cut the text short. There are then no calls. */
  finish: 'stop' | 'length';
  calls: FinishedCall[];
}

/** Leaves room for the messages that will be wrapped around these arguments as history. */
const MAX_ARGUMENT_DEPTH = 32;
/** What a decoder writes for bytes that were lost. */
const LOST_CHARACTER = '\uFFFD';
/** Time for a stopped model to hand over what it has, before it is left behind. */
const ABORT_GRACE_MS = 250;

/**
 * One response from any of the SDK's models. Its parts are passed on with our ids for its calls.
 * Rejects with an AppError, or with the signal's reason, and only after all that arrived has gone.
 */
export async function callModel(
  model: LanguageModelV4,
  options: LanguageModelV4CallOptions & { abortSignal: AbortSignal },
  emit: (part: LanguageModelV4StreamPart) => void,
): Promise<ModelAnswer> {
  const signal = options.abortSignal;
  const response = new ModelResponse(model.modelId, emit);
  let leave = () => {};
  const onAbort = () => setTimeout(() => leave(), ABORT_GRACE_MS).unref();
  signal.addEventListener('abort', onAbort);
  try {
    const parts = (await model.doStream(options)).stream.getReader();
    leave = () => parts.cancel().catch(() => {});
    for (let next = await parts.read(); !next.done; next = await parts.read()) {
      response.take(next.value);
    }
    signal.throwIfAborted();
    return response.conclude();
  } catch (error) {
    signal.throwIfAborted();
    leave();
    if (error instanceof AppError) throw error;
    logError('model-failed', error);
    throw modelError('model-failed', { cause: error });
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}

class ModelResponse {
  #text = '';
  #reasoning = '';
  #finish?: string;
  #failure?: { error: unknown };
  readonly #ids = new Map<string, string>();
  readonly #calls: FinishedCall[] = [];
  readonly #thoughts = new Map<string, Thought>();

  constructor(
    private readonly model: string,
    private readonly emit: (part: LanguageModelV4StreamPart) => void,
  ) {}

  take(part: LanguageModelV4StreamPart) {
    switch (part.type) {
      case 'tool-input-start':
        return void this.#start(part.id, part.toolName);
      case 'tool-input-delta':
      case 'tool-input-end': {
        const id = this.#ids.get(part.id);
        return void (id && this.emit({ ...part, id }));
      }
      case 'tool-call':
        return this.#addCall(part);
      case 'error':
        this.#failure ??= part;
        return;
      case 'text-delta':
        this.#text += part.delta;
        break;
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        this.#think(part);
        break;
      case 'finish':
        this.#finish = part.finishReason.unified;
    }
    this.emit(part);
  }

  /** The only place where calls are released to run, and only from a response that ended properly. */
  conclude(): ModelAnswer {
    if (this.#failure) throw this.#failure.error;
    const [finish, calls] = [this.#finish, this.#calls];
    const hasUnfinishedCall = this.#ids.size > 0;
    if (finish === 'content-filter') throw modelError('moderation');
    if (finish === 'length' && (hasUnfinishedCall || calls.length > 0))
      throw modelError('call-cut-off');
    if (hasUnfinishedCall || !['stop', 'tool-calls', 'length'].includes(finish ?? '')) {
      throw modelError('response-cut');
    }
    if (calls.length === 0 && !this.#text.trim()) throw modelError('response-empty');

    const thoughts = [...this.#thoughts.values()].filter(({ providerOptions }) => providerOptions);
    if (thoughts.length > 0) Object.assign(calls[0]?.providerMetadata.origin ?? {}, { thoughts });
    return {
      text: this.#text,
      reasoning: this.#reasoning,
      finish: finish === 'length' ? finish : 'stop',
      calls,
    };
  }

  #think({
    id,
    delta = '',
    providerMetadata,
  }: {
    id: string;
    delta?: string;
    providerMetadata?: SharedV4ProviderMetadata;
  }) {
    const thought = this.#thoughts.get(id) ?? { text: '' };
    this.#thoughts.set(id, thought);
    thought.text += delta;
    thought.providerOptions = providerMetadata ?? thought.providerOptions;
    this.#reasoning += delta;
  }

  #start(modelCallId: string, toolName: string): string {
    const id = newCallId();
    this.#ids.set(modelCallId, id);
    this.emit({ type: 'tool-input-start', id, toolName });
    return id;
  }

  #addCall({ toolCallId, toolName, input, providerMetadata }: LanguageModelV4ToolCall) {
    let id = this.#ids.get(toolCallId);
    if (!id) {
      id = this.#start(toolCallId, toolName);
      this.emit({ type: 'tool-input-delta', id, delta: input });
    }
    this.#ids.delete(toolCallId);
    const value = parseJson(quoteInexact(input.trim() || '{}', true));
    const isWhole =
      isObject(value) && !nestsDeeper(value, MAX_ARGUMENT_DEPTH) && !input.includes(LOST_CHARACTER);
    const reading = isWhole ? { input: value } : { malformed: input };
    const origin = { model: this.model, callId: toolCallId };
    this.#calls.push({
      id,
      name: toolName,
      providerMetadata: { ...providerMetadata, origin },
      ...reading,
    });
  }
}
