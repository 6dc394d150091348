import type { PastTurn } from '@/lib/core/context/history';
import type { Grid } from '@/lib/core/data/table';
import type { Locale } from '@/lib/core/i18n/locale';
import type { StoredTable } from '@/lib/core/protocol/held-data';
import type { FieldSchema, ToolProgress, ToolSpec } from '@/lib/core/protocol/tool-spec';
import type { User } from '@/lib/core/protocol/user';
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
  /** The person, where people sign in. */
  user?: User;
  conversation?: string;
  /** A file that the person attached. Rejects with an `AppError` if there is none by that name. */
  file?(name: string): Promise<AttachedFile>;
  /** Has the person fill in a form. Absent where nobody can answer. */
  ask?(question: Question): Promise<Answer>;
  /** Runs one read-only DuckDB statement over the conversation's tables. */
  query(sql: string): Promise<Grid>;
  /** Runs another of `tools` that needs no approval, with no model and no card. Resolves with its result. */
  call(tool: string, input: unknown): Promise<unknown>;
  /** The query of a next link, which an HTTP operation sends in place of its own. */
  nextQuery?: string;
  /** The conversation has a table of which the model has seen only some rows. */
  hasUnseenRows?: boolean;
  /** The conversation so far, as the model is told it. */
  history?: PastTurn[];
  /** The tools that this conversation may call. */
  tools?: ReadonlyMap<string, Tool>;
  /** Lets the rest of the turn call the tools that sources have listed since it began. */
  addNewTools?(): Promise<void>;
}

export interface AttachedFile {
  name: string;
  mediaType: string;
  bytes: Uint8Array;
}

export interface Question {
  message: string;
  schema: FieldSchema;
  /** Shows a Connect button in place of the form. It counts as accepted once this is true. */
  isConnected?(): Promise<boolean>;
}

export type Answer =
  { action: 'accept'; content: Record<string, unknown> } | { action: 'decline' | 'cancel' };

export interface ToolResult {
  /** For the card. */
  output: unknown;
  /** For the model, which needs less and pays for every token. */
  forModel: unknown;
  /** What an HTTP reply's headers say of its other pages, and its address without the query. Neither is shown. */
  page?: { headers: Record<string, unknown>; address: string };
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
  /** It changes nothing, so it may be run again unasked. Needing no approval doesn't say that. */
  readOnly?: boolean;
  /** Without this, the model is always offered it. */
  isOfUse?(now: {
    tables: (StoredTable | undefined)[];
    documents: number;
    hasSources: boolean;
    /** A source has a tool that answers in pages. */
    hasPages: boolean;
  }): boolean;
  /** Further rules for the form of one call, such as the most that its order allows. */
  rulesFor?(input: unknown): FieldSchema | undefined;
  /** The tools that this output loads for the model. */
  loads?(output: unknown): string[];
  /** Absent for a built-in tool. A `route` is such as `GET /repos/{owner}`. */
  source?: {
    name: string;
    tags: string[];
    route?: string;
    isAlwaysLoaded?: boolean;
    concurrency?: number;
  };
  /** It works only on what the conversation holds: nothing leaves by it, and nothing new comes in. */
  sealed?: boolean;
  /** Its result steers the model, and never becomes a table or a document. */
  holdsNoData?: boolean;
  /** The only way to a tool's `run`, so nothing runs on arguments that were not validated. */
  check(input: unknown): CheckedInput;
}

export const specOf = ({ spec, approval, readOnly, source }: Tool): ToolSpec => ({
  ...spec,
  asksFirst: approval && true,
  readOnly: readOnly === true,
  isFromSource: source && true,
});
