import type { ProviderMetadata } from '@/lib/core/protocol/chat-request';
import { estimateTokens } from './estimate-tokens';

/** A call always carries its result, so no trimming can part the two. */
export interface PastCall {
  id: string;
  name: string;
  input: unknown;
  result: string;
  failed: boolean;
  /** The tools that it loaded for the model. */
  loaded?: string[];
  providerMetadata?: ProviderMetadata;
}

export interface PastStep {
  text: string;
  reasoning?: string;
  calls: PastCall[];
}

export interface Attachments {
  /** What the model is told of a question's files. */
  description: string;
  /** Only those that the model is shown are read. */
  images: { mediaType: string; read(): Uint8Array }[];
}

/** A question and everything that the assistant did about it. */
export interface PastTurn {
  messageId: string;
  question: string;
  attachments?: Attachments;
  steps: PastStep[];
  /** Set where its steps may have been left out for lack of room. */
  wasAnswered?: boolean;
}

export const MAX_RESULT_TOKENS = 3000;

const MESSAGE_OVERHEAD = 8;
const CALL_OVERHEAD = 60;
const IMAGE_TOKENS = 1500;

export function turnTokens({ question, attachments, steps }: Omit<PastTurn, 'messageId'>): number {
  let tokens = MESSAGE_OVERHEAD + estimateTokens(question);
  if (attachments)
    tokens += estimateTokens(attachments.description) + attachments.images.length * IMAGE_TOKENS;
  for (const { text, reasoning = '', calls } of steps) {
    tokens += MESSAGE_OVERHEAD + estimateTokens(text) + estimateTokens(reasoning);
    for (const { name, input, result } of calls) {
      tokens += CALL_OVERHEAD + estimateTokens(name + JSON.stringify(input) + result);
    }
  }
  return tokens;
}
