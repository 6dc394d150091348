import type { Locale } from '@/lib/core/i18n/locale';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';

export interface ExpectedCall {
  tool: string;
  /** Only the arguments that matter. Any others may be anything. */
  args?: Record<string, unknown>;
  /** The model may make this call or leave it out. */
  optional?: boolean;
  /** The rows that its query has to give, in any order. Further columns may be anything. */
  result?: (string | number | boolean | null)[][];
}

export interface EvalCase {
  prompt: string;
  /** Asked first, in the same conversation. Their calls are not judged. */
  earlier?: string[];
  /** In any order. Any other call is a wrong one. Without it, only the answer is judged. */
  calls?: ExpectedCall[];
  /** Attached to the first question. Paths start at the file of cases. */
  files?: string[];
  /** What the answer's text has to hold: each of these texts, or a match for each matcher. */
  answer?: unknown;
  /** Every figure in the answer has to be in what the model was given. */
  figures?: 'found';
  /** By tool, what a write in an earlier turn is taken to have answered. It never runs. */
  approved?: Record<string, string[]>;
  /** The page's language, which a tool may answer in. By default it is the question's. */
  locale?: Locale;
  settings?: Omit<ChatSettings, 'model'>;
}
