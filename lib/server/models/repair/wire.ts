import type { ModelMessage } from 'ai';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import type { Fragments } from '@/lib/core/protocol/turn-event';

export interface Endpoint {
  baseUrl: string;
  apiKey: string;
  stream: boolean;
  /** Stands in for the network. The demo model is one of these. */
  fetch?: typeof fetch;
}

export interface ModelCall {
  endpoint: Endpoint;
  model: string;
  instructions: string;
  /** User, assistant and tool messages. Every call has its result, as text. */
  messages: ModelMessage[];
  tools: { name: string; description: string; parameters: FieldSchema }[];
  temperature?: number;
  signal: AbortSignal;
}

/** Deltas are merged in short windows; the first of a window is passed on at once. */
export type ModelEvent =
  | { type: 'request'; url: string; body: unknown }
  | { type: 'text' | 'reasoning'; delta: string }
  | { type: 'call-start'; id: string; name: string }
  | { type: 'call-delta'; id: string; delta: string }
  | ({ type: 'call-fragments'; id: string } & Fragments)
  | { type: 'usage'; inputTokens: number; outputTokens: number }
  | { type: 'repairs'; names: string[] };

/** A call from a response that ended properly. Its id is unique across responses. */
export type FinishedCall = { id: string; name: string } & (
  | { input: Record<string, unknown> }
  | { malformed: string }
);

export interface ModelOutcome {
  /** `length`: the token limit cut the text short. There are then no calls. */
  finish: 'stop' | 'length';
  calls: FinishedCall[];
}
