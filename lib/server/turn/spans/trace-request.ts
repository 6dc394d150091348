import 'server-only';
import type { LanguageModelV4StreamPart } from '@ai-sdk/provider';
import type { ModelAnswer } from '@/lib/server/models/call-model';
import type { Model } from '@/lib/server/models/catalogue';
import { traced } from '@/lib/server/tracing/traced';
import type { TurnPlan } from '../running/turn-plan';

export function describeModel({ provider, endpoint }: Model) {
  return {
    'gen_ai.provider.name': provider,
    'gen_ai.request.model': endpoint.model,
  };
}

/** `request` shows each part of the response to `see`. */
export function traceRequest(
  { model, temperature }: TurnPlan,
  request: (see: (part: LanguageModelV4StreamPart) => void) => Promise<ModelAnswer>,
) {
  const attributes = {
    ...describeModel(model),
    'gen_ai.request.max_tokens': model.maxOutput,
    'gen_ai.request.temperature': temperature,
    'server.address': model.endpoint.fetch ? undefined : new URL(model.endpoint.baseUrl).hostname,
  };
  return traced({ name: 'chat', target: model.endpoint.model, attributes }, async (span) => {
    const answer = await request((part) => {
      if (part.type !== 'finish') return;
      span?.setAttributes({
        'gen_ai.usage.input_tokens': part.usage.inputTokens.total,
        'gen_ai.usage.output_tokens': part.usage.outputTokens.total,
      });
    });
    const reason = answer.calls.length > 0 ? 'tool_call' : answer.finish;
    span?.setAttributes({ 'gen_ai.response.finish_reasons': [reason] });
    span?.setContent('gen_ai.output.messages', [
      { role: 'assistant', parts: partsOf(answer), finish_reason: reason },
    ]);
    return answer;
  });
}

function partsOf({ text, calls }: ModelAnswer) {
  return [
    ...(text ? [{ type: 'text', content: text }] : []),
    ...calls.map((call) => ({
      type: 'tool_call',
      id: call.id,
      name: call.name,
      arguments: 'input' in call ? call.input : call.malformed,
    })),
  ];
}
