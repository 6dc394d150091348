import { modelError } from '@/lib/core/errors/model';
import { isObject, type JsonObject } from '@/lib/core/json/parse-json';
import { Rejection } from '../http/rejection';
import type { CallPiece } from './call-assembler';
import type { Output } from './output';

// These run for every token, so they are plain checks rather than a schema.

const FINISH_REASONS = {
  stop: /^(stop|tool_calls?|tool_use|function_call|end(_turn)?|eos(_token)?|stop_sequence|completed?|finish(ed)?|normal)$/,
  length: /length|max_(\w+_)?tokens|context_window/,
  moderation: /content_filter|sensitive|safety|refusal|recitation|prohibited/,
};

const SUCCESS_CODE = /^(0+|200|ok|success)$/i;

export function throwIfError(frame: JsonObject): void {
  const { error, choices, code } = frame;
  const hasError = isObject(error) ? Object.values(error).some(Boolean) : Boolean(error);
  const hasChoices = Array.isArray(choices) && choices.length > 0;
  const isFlatError =
    frame.object === 'error' ||
    frame.type === 'error' ||
    (!hasChoices && (frame.detail || (code && !SUCCESS_CODE.test(String(code)))));
  if (hasError || isFlatError) throw new Rejection(JSON.stringify(frame));
}

export function readUsage({ usage }: JsonObject) {
  if (!isObject(usage)) return undefined;
  const prompt_tokens = count(usage.prompt_tokens ?? usage.input_tokens);
  // Gemini counts its thinking only in the total.
  const completion_tokens = Math.max(
    count(usage.completion_tokens ?? usage.output_tokens),
    prompt_tokens && count(usage.total_tokens) - prompt_tokens,
  );
  return prompt_tokens + completion_tokens > 0 ? { prompt_tokens, completion_tokens } : undefined;
}

function count(value: unknown): number {
  const number = Number(value);
  return Number.isSafeInteger(number) && number > 0 ? number : 0;
}

/** Throws for any reason that is not known to mean a proper end. */
export function readFinish(value: unknown, output: Output): 'stop' | 'length' | undefined {
  if (!value || value === 'null') return undefined;
  const reason = String(value).toLowerCase();
  const finish = (['stop', 'length'] as const).find((kind) => FINISH_REASONS[kind].test(reason));
  if (!finish) {
    if (FINISH_REASONS.moderation.test(reason)) throw modelError('moderation');
    throw new Rejection(`finish_reason: ${value}`);
  }
  if (value !== finish && value !== 'tool_calls') output.repaired('unusual-finish');
  return finish;
}

export function readText(value: unknown): string {
  if (typeof value === 'string') return value;
  if (typeof value === 'number') return String(value);
  if (Array.isArray(value)) return value.map(readText).join('');
  return isObject(value) ? readText(value.text) : '';
}

/** Mistral has its thinking among the parts of `content`. */
export function readReasoning({ reasoning_content, reasoning, content }: JsonObject): string {
  const parts = Array.isArray(content) ? content.map((part) => part?.thinking) : undefined;
  return readText(reasoning_content) || readText(reasoning) || readText(parts);
}

/** OpenRouter's record of a model's reasoning, which it wants back whole. Its text comes in fragments. */
export function addReasoningDetails(all: JsonObject[], { reasoning_details: given }: JsonObject) {
  for (const detail of Array.isArray(given) ? given.filter(isObject) : []) {
    const last = all.at(-1);
    const field = detail.type === 'reasoning.summary' ? 'summary' : 'text';
    if (
      last &&
      detail.type !== 'reasoning.encrypted' &&
      last.type === detail.type &&
      last.index === detail.index
    )
      Object.assign(last, detail, {
        [field]: readText(last[field]) + readText(detail[field]),
        signature: detail.signature || last.signature,
      });
    else all.push({ ...detail });
  }
}

export function readCallEntries({ tool_calls, function_call }: JsonObject, output: Output) {
  const entries = Array.isArray(tool_calls) ? tool_calls : tool_calls ? [tool_calls] : [];
  if (entries.length > 0 || !isObject(function_call)) return entries as unknown[];
  if (function_call.name) output.repaired('function-call-field');
  return [{ index: 0, function: function_call }];
}

export function readCallPiece(entry: unknown, output: Output): CallPiece {
  if (entry === null) return { name: '', text: '' };
  if (!isObject(entry)) throw modelError('response-corrupt');
  const call = entry.function ?? entry;
  if (!isObject(call)) throw modelError('response-corrupt');

  const given = call.arguments ?? '';
  if (typeof given !== 'string') output.repaired('object-arguments');
  const index = Number(entry.index ?? Number.NaN);
  return {
    id: readText(entry.id).trim() || undefined,
    index: Number.isNaN(index) ? undefined : index,
    name: readText(call.name).trim(),
    text: typeof given === 'string' ? given : JSON.stringify(given),
    thoughtSignature: readText(Object(entry.extra_content).google?.thought_signature) || undefined,
  };
}
