import type { Locale, Localized } from '@/lib/core/i18n/locale';

/** An error as it is sent, stored and shown. Nothing in it may be secret. */
export interface Problem {
  code: string;
  message: Localized;
  next: Localized;
  /** Someone else's own words, such as a service's error text. Shown as is. */
  detail?: string;
  retryAfterSeconds?: number;
  /** When that wait ends, by the browser's clock. */
  retryAt?: number;
  /** What a tool's service answered with. */
  httpStatus?: number;
  /** The call may have changed something all the same. */
  mayHaveRun?: boolean;
}

/** The problem in one English line, for the model and for clients that know only `errorText`. */
export function describeProblem({ message, detail, next }: Problem): string {
  return [message.en, detail, next.en].filter(Boolean).join(' ');
}

const BRAND = Symbol.for('infly-chat:error');

export class AppError extends Error {
  readonly [BRAND] = true;

  /** Next gives each route its own copy of this class, and errors cross between them. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && BRAND in value;
  }

  constructor(
    readonly problem: Problem,
    readonly status = 500,
    options?: ErrorOptions,
  ) {
    super([problem.message.en, problem.detail].filter(Boolean).join(' '), options);
  }

  get code(): string {
    return this.problem.code;
  }
}

type Wording = Record<Locale, readonly [message: string, next: string]> & { status?: number };

interface Particulars {
  /** Fills the `{name}` placeholders of the wording. */
  values?: Record<string, string | number>;
  detail?: string;
  retryAfterSeconds?: number;
  cause?: unknown;
}

/** Turns a table of codes, statuses and wordings into a function that makes its errors. */
export function errorTable<Code extends string>(table: Record<Code, Wording>) {
  return (code: Code, { values = {}, cause, ...rest }: Particulars = {}): AppError => {
    const { en, zh, status } = table[code];
    const fill = (text: string) => text.replace(/\{(\w+)\}/g, (_, key) => String(values[key]));
    const message = { en: fill(en[0]), zh: fill(zh[0]) };
    const next = { en: fill(en[1]), zh: fill(zh[1]) };
    return new AppError({ code, message, next, ...rest }, status, { cause });
  };
}
