import { OpenAICompatibleChatLanguageModel } from '@ai-sdk/openai-compatible';
import type { LanguageModelV4CallOptions, LanguageModelV4Message } from '@ai-sdk/provider';
import type { ModelMessage } from 'ai';
import { LRUCache } from 'lru-cache';
import type { ChatRequest } from '../infly/follow-up-shapes';
import { ANSWER_TOKENS } from '../infly/infly-models';
import type { Delta } from '../repair/output';
import type { ModelCall } from '../repair/wire';

/** Stands between the SDK and the network: takes its request, and writes deltas until it settles. */
type Stage = (request: ChatRequest, send: (deltas: Delta[]) => void) => Promise<void>;

// A provider model compiles its schemas when it is made, which costs more than the rest of a
// request. So models are kept, and their one `fetch` finds the call's own by its signal.
const fetches = new WeakMap<AbortSignal, (body: string) => Response>();
const models = new LRUCache<string, OpenAICompatibleChatLanguageModel>({
  max: 20,
  memoMethod: (id) =>
    new OpenAICompatibleChatLanguageModel(id, {
      provider: 'infly',
      url: ({ path }) => path,
      includeUsage: true,
      fetch: async (_, init) =>
        (init?.signal && fetches.get(init.signal)?.(String(init.body))) || Response.error(),
    }),
});

/** Runs one step through the SDK's provider. Resolves once all that `stage` wrote is emitted. */
export async function streamThroughProvider(
  call: ModelCall,
  stage: Stage,
  emit: (delta: Delta) => void,
): Promise<void> {
  // This signal never aborts: the stage does, and what it has written still has to come through.
  const { signal } = new AbortController();
  fetches.set(signal, (body) => respond(stage, JSON.parse(body)));
  const { stream } = await models
    .memo(call.model)
    .doStream({ ...toCallOptions(call), abortSignal: signal });

  const parts = stream.getReader();
  for (let next = await parts.read(); !next.done; next = await parts.read()) {
    const part = next.value;
    if (part.type === 'text-delta') emit({ type: 'text', delta: part.delta });
    else if (part.type === 'reasoning-delta') emit({ type: 'reasoning', delta: part.delta });
    else if (part.type === 'tool-input-start') {
      emit({ type: 'call-start', id: part.id, name: part.toolName });
    } else if (part.type === 'tool-input-delta') {
      emit({ type: 'call-delta', id: part.id, delta: part.delta });
    }
  }
}

function toCallOptions(call: ModelCall): LanguageModelV4CallOptions {
  return {
    prompt: [{ role: 'system', content: call.instructions }, ...call.messages.map(toPromptMessage)],
    tools: call.tools.map(({ name, description, parameters }) => ({
      type: 'function',
      name,
      description,
      inputSchema: parameters as object,
    })),
    maxOutputTokens: ANSWER_TOKENS,
    temperature: call.temperature && Math.min(1, Math.max(0, call.temperature)),
  };
}

/** Content becomes one string, and reasoning is left out: Infly documents nothing else. */
function toPromptMessage({ role, content }: ModelMessage): LanguageModelV4Message {
  const parts = typeof content === 'string' ? [{ type: 'text' as const, text: content }] : content;
  const text = parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n\n');
  const toolParts = parts.filter(({ type }) => type === 'tool-call' || type === 'tool-result');
  return {
    role,
    content: role === 'tool' ? toolParts : [{ type: 'text', text }, ...toolParts],
  } as LanguageModelV4Message;
}

/** The stage's deltas as a flawless OpenAI stream. */
function respond(stage: Stage, request: ChatRequest): Response {
  const callIds: string[] = [];

  function toWire(delta: Delta) {
    switch (delta.type) {
      case 'text':
        return { content: delta.delta };
      case 'reasoning':
        return { reasoning_content: delta.delta };
      case 'call-start': {
        const index = callIds.push(delta.id) - 1;
        return { tool_calls: [{ index, id: delta.id, function: { name: delta.name } }] };
      }
      case 'call-delta': {
        const index = callIds.indexOf(delta.id);
        return { tool_calls: [{ index, function: { arguments: delta.delta } }] };
      }
    }
  }
  const frame = (choice: object) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`;

  return new Response(
    new ReadableStream<Uint8Array>({
      async start(controller) {
        await stage(request, (deltas) => {
          const frames = deltas.map((delta) => frame({ delta: toWire(delta) }));
          controller.enqueue(Buffer.from(frames.join('')));
        });
        controller.enqueue(Buffer.from(frame({ finish_reason: 'stop' })));
        controller.close();
      },
    }),
  );
}
