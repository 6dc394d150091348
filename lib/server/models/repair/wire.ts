import type { JsonObject } from '@/lib/core/json/parse-json';

export interface WireCall {
  id: string;
  function: { name: string; arguments: string };
}

export interface WireMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  /** A list only for a question with images. */
  content: string | object[] | null;
  reasoning_content?: string;
  tool_calls?: WireCall[];
  tool_call_id?: string;
}

/** A chat request in OpenAI's shape. */
export interface WireRequest extends JsonObject {
  messages: WireMessage[];
  tools?: unknown[];
}
