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
}

export interface ToolResult {
  /** For the card. */
  output: unknown;
  /** For the model, which needs less and pays for every token. */
  forModel: unknown;
}

export type CheckedInput =
  { ok: true; run(context: ToolContext): Promise<ToolResult> } | { ok: false; issues: string };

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
  /** The only way to a tool's `run`, so nothing runs on arguments that were not validated. */
  check(input: unknown): CheckedInput;
}
