import type { EvalCase } from './eval-case';
import { writeCase } from './write-case';

export const MAX_COMMENT_LENGTH = 2000;
export const MAX_FEEDBACK_BYTES = 64 * 1024;

/** A thumbs-down. Its `calls` are what the model did, for the owner to correct. */
export interface Feedback extends Pick<EvalCase, 'prompt' | 'earlier' | 'calls'> {
  comment: string;
  model?: string;
  reply?: string;
}

/** All that is kept of it. The person is shown this text, and the server writes the same. */
export function writeDraft({ comment, model, reply, ...draft }: Feedback): string {
  const notes = Object.entries({ Comment: comment, Model: model, Reply: reply })
    .flatMap(([label, text]) => (text ? asComment(`${label}: ${text}`) : []))
    .join('\n');
  return notes + writeCase(draft);
}

/** Whatever any reader takes for a line break starts a new comment, so no text becomes a case. */
function asComment(text: string): string[] {
  return text
    .toWellFormed()
    .split(/[\n\r\u0085\u2028\u2029]+/)
    .map((line, index) => `#${index ? '   ' : ' '}${line.replace(/\p{Cc}/gu, ' ')}`.trimEnd());
}
