export const OUTCOMES = ['done', 'failed', 'unknown', 'not-run', 'denied', 'passed-over'] as const;

/** `unknown`: it is still running, or it was cut off, and may or may not have taken effect. */
export type Outcome = (typeof OUTCOMES)[number];

/** What the admin routes take in their query. Times are ISO 8601. */
export interface AdminQuery {
  search?: string;
  outcome?: Outcome;
  from?: string;
  until?: string;
  /** A page's `next`. */
  before?: number;
}

/** Newest first. */
export interface Page<Row> {
  rows: Row[];
  next?: number;
}

export interface Person {
  visitor: string;
  /** Null without sign-in. */
  email: string | null;
}

export interface AuditEntry extends Person {
  id: number;
  time: string;
  conversation: string | null;
  turn: string;
  model: string | null;
  tool: string;
  /** As JSON. Null if the server no longer had it, which only a `confirm-only` call survives. */
  proposed: string | null;
  /** As JSON. Null unless it was approved. */
  approved: string | null;
  outcome: Outcome;
  /** The start of what the model was told. */
  result: string | null;
}

export interface UsageRow extends Person {
  model: string;
  turns: number;
  /** Those whose cost is known. */
  pricedTurns: number;
  inputTokens: number;
  outputTokens: number;
  /** Null if the model's price is unknown. */
  costCny: number | null;
}

export interface FeedbackEntry extends Person {
  id: number;
  time: string;
  comment: string;
  /** A case for `npm run eval`. */
  draft: string;
}
