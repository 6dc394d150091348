import 'server-only';
import { limitError } from '@/lib/core/errors/limit';
import { getConfig } from '@/lib/server/config/config';
import { count } from '@/lib/server/state/shared-state';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** China has one zone and no daylight saving. */
const SHANGHAI_OFFSET_MS = 8 * HOUR_MS;

/** Counters hold whole numbers, so spending is counted in millionths of a yuan. */
const toMicros = (cny: number) => Math.round(cny * 1e6);

function today() {
  const now = Date.now() + SHANGHAI_OFFSET_MS;
  const key = `spent:${new Date(now).toISOString().slice(0, 10)}`;
  return {
    msLeft: DAY_MS - (now % DAY_MS),
    add: async (micros: number) => (await count(key, micros, 2 * DAY_MS)).value,
  };
}

/**
 * Charges an estimate before the model is called, so that turns which start together see each
 * other's cost and a process that dies has still paid. Returns a way to correct the charge.
 */
export async function reserveBudget(estimateCny: number) {
  const day = today();
  const reserved = toMicros(estimateCny);
  const settle = (actualCny: number) => day.add(toMicros(actualCny) - reserved);

  const spentBefore = (await day.add(reserved)) - reserved;
  if (spentBefore < toMicros(getConfig().DAILY_BUDGET_CNY)) return settle;

  await settle(0);
  const minutes = Math.ceil(day.msLeft / 60_000);
  throw limitError('budget-spent', {
    values: { hours: Math.floor(minutes / 60), minutes: minutes % 60 },
    retryAfterSeconds: Math.ceil(day.msLeft / 1000),
  });
}

export async function requireBudget(): Promise<void> {
  await reserveBudget(0);
}
