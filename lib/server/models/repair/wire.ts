import type { JsonObject } from '@/lib/core/json/parse-json';

/** One model at one OpenAI-compatible address. */
export interface Endpoint {
  baseUrl: string;
  apiKey?: string;
  /** The environment variable that holds the key. */
  keyVariable?: string;
  /** The model's name at that address. */
  model: string;
  stream: boolean;
  supportsTools: boolean;
  /** It runs on this machine, where it may be slow. */
  local?: boolean;
  /** What the owner has to correct, by the names that they gave it under. */
  settings: { key: string; url: string; model: string };
  /** Stands in for the network. The demo model is one of these. */
  fetch?: Post;
}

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

/** As much of `fetch` as a model's request needs. */
export type Post = (
  url: string,
  init: { method: 'POST'; headers: Record<string, string>; body: string; signal: AbortSignal },
) => Promise<{
  status: number;
  headers: Pick<Headers, 'get'>;
  body: AsyncIterable<Uint8Array> | null;
}>;
