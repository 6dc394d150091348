import type { Locale } from '@/lib/core/i18n/locale';

export interface Question {
  text: string;
  locale: Locale;
  /** The visitor's date, as YYYY-MM-DD. */
  today: string;
  /** The question before it, which 那北京呢 and "and tomorrow?" lean on. */
  previous?: Question;
}

export interface Call {
  name: string;
  input: unknown;
}

/** A call that gave a result, with the arguments that it ran with. */
export interface Done<Input = unknown, Result = unknown> {
  input: Input;
  result: Result;
}

/** How the script answers one question. */
export interface Plan<Input = unknown, Result = unknown> {
  tool: string;
  inputs: Input[];
  /** One more call, made from the results. */
  lastCall?(done: Done<Input, Result>[]): Call;
  /** Markdown about one call or more. Those that failed are reported apart. */
  answer(done: [Done<Input, Result>, ...Done<Input, Result>[]]): string;
}

/** Gives a plan only for a question that it understands in full. */
export type Skill<Input = unknown, Result = unknown> = (
  question: Question,
) => Plan<Input, Result> | undefined | Promise<Plan<Input, Result> | undefined>;

/** A call made in this turn. If it has no `result`, what the script was `told` is its error. */
export interface Outcome extends Call {
  told: string;
  result?: unknown;
}

/** Where the script stands: the calls that remain to be made, and what it can say without them. */
export interface Move {
  due: Call[];
  /** Said before the calls. */
  preface?: string;
  answer?: string;
  /** Said last, after any word about a call that failed. */
  footer?: string;
}
