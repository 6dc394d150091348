import type { Locale } from '@/lib/core/i18n/locale';
import type { FieldSchema, ToolProgress, ToolSpec } from '@/lib/core/protocol/tool-spec';
import type { Services } from './services';

export interface ToolContext {
  /** Aborts on Stop and when the tool's time is up. */
  signal: AbortSignal;
  progress(update: ToolProgress): void;
  locale: Locale;
  /** The visitor's IANA time zone. */
  timeZone: string;
  services: Services;
  /** Who is asking. What is kept between calls is never shared between visitors. */
  visitor?: string;
  conversation?: string;
  /** A file that the person attached. Rejects with an `AppError` if there is none by that name. */
  file?(name: string): Promise<AttachedFile>;
  /** Has the person fill in a form. Absent where nobody can answer. */
  ask?(question: { message: string; schema: FieldSchema }): Promise<Answer>;
}

export interface AttachedFile {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
}

export type Answer =
  { action: 'accept'; content: Record<string, unknown> } | { action: 'decline' | 'cancel' };

export interface ToolResult {
  /** For the card. */
  output: unknown;
  /** For the model, which needs less and pays for every token. */
  forModel: unknown;
}

export type CheckedInput =
  | {
      ok: true;
      /** What it will run with, where that may differ from what was written: `25` for `"25"`. */
      input?: unknown;
      run(context: ToolContext): Promise<ToolResult>;
    }
  | { ok: false; issues: string };

/**
 * `required`: it may change something, so it runs at most once, after a person has approved it.
 * `confirm-only`: a person confirms it, but it changes nothing outside and is safe to repeat.
 */
export type Approval = 'required' | 'confirm-only';

export interface Tool {
  spec: ToolSpec;
  description: string;
  /** The schema that the model is given: no labels and no `$schema`. */
  parameters: FieldSchema;
  timeoutMs?: number;
  approval?: Approval;
  /** Absent for a built-in tool. A `route` is such as `GET /repos/{owner}`. */
  source?: { name: string; tags: string[]; route?: string };
  /** The only way to a tool's `run`, so nothing runs on arguments that were not validated. */
  check(input: unknown): CheckedInput;
}
