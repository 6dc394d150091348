import { isObject } from '@/lib/core/json/parse-json';
import { type FollowUpShape, shapeRequest } from '../infly/follow-up-shapes';
import type { WireMessage, WireRequest } from '../repair/wire';
import type { Dialect } from './dialect';

/** What the SDK wrote, with the call's options for our provider added to it. */
interface SdkRequest {
  model: string;
  messages: WireMessage[];
  tools?: { function: { parameters: object } }[];
  max_tokens?: number;
  temperature?: number;
  dialect: Dialect;
  shape: FollowUpShape | 'flat';
}

/** The body of a request. It has no field that Infly doesn't document, unless the dialect needs it. */
export function writeRequest(written: object, stream: boolean): WireRequest {
  const {
    model,
    tools = [],
    max_tokens,
    temperature,
    dialect,
    shape,
    ...sdk
  } = written as SdkRequest;
  const functions = tools.map((tool) => ({
    ...tool,
    function: { ...tool.function, parameters: withItems(tool.function.parameters) },
  }));
  const takesTemperature = dialect.temperature && temperature !== undefined;
  const request = shapeRequest(
    {
      model,
      [dialect.limitField]: max_tokens,
      ...(takesTemperature && { temperature: Math.min(1, Math.max(0, temperature)) }),
      stream,
      ...(stream && dialect.streamOptions && { stream_options: { include_usage: true } }),
      ...(stream && dialect.toolStream && functions.length > 0 && { tool_stream: true }),
      ...(dialect.thinksUnasked && { thinking: { type: 'disabled' } }),
      ...(dialect.toolsWithoutReasoning && functions.length > 0 && { reasoning_effort: 'none' }),
      messages: sdk.messages,
      tools: functions.length > 0 ? functions : undefined,
    },
    shape,
  );
  const messages = dialect.answersResults
    ? request.messages.flatMap(answerResult)
    : request.messages;
  return { ...request, messages: messages.map((message) => withReasoning(message, dialect)) };
}

/** Those who want reasoning back want it on every answer, and Kimi takes an empty one for none. */
function withReasoning({ reasoning_content, ...message }: WireMessage, { reasoning }: Dialect) {
  return reasoning && message.role === 'assistant'
    ? { ...message, reasoning_content: reasoning_content || ' ' }
    : message;
}

function answerResult(message: WireMessage, index: number, all: WireMessage[]): WireMessage[] {
  const unanswered = message.role === 'tool' && all[index + 1]?.role === 'user';
  return unanswered ? [message, { role: 'assistant', content: '(stopped)' }] : [message];
}

const VALUE_KEYWORDS = ['const', 'default', 'enum', 'examples'];
const completed = new WeakMap<object, unknown>();

/** OpenAI and Gemini refuse a list that doesn't say what it holds. */
function withItems(schema: object): unknown {
  if (!completed.has(schema)) completed.set(schema, addItems(schema));
  return completed.get(schema);
}

function addItems(node: unknown, keysAreNames = false): unknown {
  if (Array.isArray(node)) return node.map((item) => addItems(item));
  if (!isObject(node)) return node;
  const entries = Object.entries(node).map(([key, value]) => {
    if (keysAreNames) return [key, addItems(value)];
    return [key, VALUE_KEYWORDS.includes(key) ? value : addItems(value, key === 'properties')];
  });
  const lacksItems = !keysAreNames && [node.type].flat().includes('array') && !node.items;
  return { ...Object.fromEntries(entries), ...(lacksItems && { items: {} }) };
}
