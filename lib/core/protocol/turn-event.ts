import type { UIMessageChunk } from 'ai';
import type { Problem } from '@/lib/core/errors/app-error';
import type { ToolProgress, ToolSpec } from './tool-spec';

export interface Usage {
  inputTokens: number;
  outputTokens: number;
  costCny: number;
}

/** How a call's arguments were cut and timed by the model's server, before any merging. */
export interface Fragments {
  /** UTF-16 length of each fragment. They add up to the call's `tool-input-delta` text. */
  sizes: number[];
  /** Milliseconds from each fragment to the next; the first is 0. */
  gaps: number[];
}

/** What a turn sends besides the SDK's standard chunks. All are sent as transient data parts. */
export type TurnData = {
  /** Follows `start`. */
  turn: { id: string; model: string; demo: boolean; resumable?: boolean };
  /** Older messages were left out: the model's view starts at this one. */
  context: { firstMessageId: string };
  /** Precedes the first `tool-input-start` of each tool that exists. */
  tool: ToolSpec;
  /** Follows a call's last `tool-input-delta`. */
  fragments: Fragments & { toolCallId: string };
  progress: ToolProgress & { toolCallId: string };
  /** Precedes `tool-output-available`: the text that the model gets, and the browser sends back. */
  summary: { toolCallId: string; text: string };
  /** Precedes `error`, `tool-input-error` or `tool-output-error`, with both languages. */
  problem: { toolCallId?: string; problem: Problem };
  /** What the model's server reported for one step. */
  usage: Usage;
  /** The quirks that were repaired in this step's response. */
  repairs: { names: string[] };
  /** A request as it was sent to the model, without its headers. `pieces` are stored apart. */
  request: { url: string; key: string; pieces?: Record<string, unknown> };
};

export type TurnChunk = UIMessageChunk<unknown, TurnData>;

/** A chunk and its time, in milliseconds from the start of the turn. */
export type TurnEvent = TurnChunk & { at: number };
