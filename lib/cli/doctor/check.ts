import { AppError } from '@/lib/core/errors/app-error';
import type { Config } from '@/lib/server/config/config';

/** One line of the report. Only `fail` makes the doctor exit non-zero. */
export interface Finding {
  status: 'ok' | 'warn' | 'fail' | 'skip';
  subject: string;
  detail: string;
  fix?: string;
}

export interface Check {
  /** What is reported as failed if `run` throws. */
  subject: string;
  run(config: Config): AsyncIterable<Finding>;
}

export function failure(subject: string, error: unknown): Finding {
  const detail = error instanceof Error ? error.message : String(error);
  // The reader has just run the doctor, and needs no advice to do so.
  const advice = error instanceof AppError ? error.problem.next.en : undefined;
  const fix = advice?.includes('doctor')
    ? 'Try another model, or turn streaming off. docs/models.md lists what is sent.'
    : advice;
  return { status: 'fail', subject, detail, fix };
}
