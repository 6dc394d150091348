import type { Reply } from '@/lib/core/reply/reply';
import { callsOf } from '@/lib/core/reply/reply';

export const MEASURES = ['time', 'tokens', 'cost'] as const;
export type Measure = (typeof MEASURES)[number];

export interface Standing {
  /** Missing if the model's server didn't report it, or the model has no price. */
  value?: number;
  /** Of the largest value among the columns. */
  share: number;
  isLowest: boolean;
}

function measureOf({ usage, durationMs }: Reply, measure: Measure): number | undefined {
  if (measure === 'time') return durationMs;
  return measure === 'cost' ? usage?.costCny : usage && usage.inputTokens + usage.outputTokens;
}

/** An answer whose call was declined is quick only because it left its work undone. */
export const isWhole = (reply: Reply) =>
  (reply.status === 'done' || reply.status === 'waiting') &&
  callsOf(reply).every(({ state }) => state !== 'denied');

/**
 * Nothing is lowest until every column has ended. One that broke off doesn't compete, and one whose
 * figure is unknown might have won, so then none does.
 */
export function standingOf(reply: Reply, all: Reply[], measure: Measure): Standing {
  const value = measureOf(reply, measure);
  const largest = Math.max(...all.map((one) => measureOf(one, measure) ?? 0));
  const rivals = all.filter((one) => one !== reply && isWhole(one));
  const isLowest =
    value !== undefined &&
    isWhole(reply) &&
    rivals.length > 0 &&
    all.every(({ status }) => status !== 'streaming') &&
    rivals.every((one) => value < (measureOf(one, measure) ?? 0));
  return { value, share: value ? value / largest : 0, isLowest };
}
