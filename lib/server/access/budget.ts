import 'server-only';
import { limitError } from '@/lib/core/errors/limit';
import { getConfig } from '@/lib/server/config/config';
import { processWide } from '@/lib/server/runtime/process-wide';
import { count } from '@/lib/server/state/shared-state';
import { openSpendFile, type SpendFile } from './spend-file';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
/** China has one zone and no daylight saving. */
const SHANGHAI_OFFSET_MS = 8 * HOUR_MS;

/** Counters hold whole numbers, so spending is counted in millionths of a yuan. */
const toMicros = (cny: number) => Math.round(cny * 1e6);

/** `held` is what this process's running requests have reserved. */
const account = processWide('budget', () => ({ held: 0, files: new Map<string, SpendFile>() }));

function today() {
  const now = Date.now() + SHANGHAI_OFFSET_MS;
  const date = new Date(now).toISOString().slice(0, 10);
  const file = account.files.get(date) ?? openSpendFile(date);
  account.files.set(date, file);
  return {
    file,
    msLeft: DAY_MS - (now % DAY_MS),
    add: async (micros: number) =>
      file.before + (await count(`spent:${date}`, micros, 2 * DAY_MS)).value,
  };
}

/**
 * Charges the most that a request can cost before it is made, so that no number of requests together
 * can pass the budget, and a process that dies has still paid. Returns a way to correct the charge.
 */
export async function reserveBudget(mostCny: number) {
  const day = today();
  const reserved = toMicros(mostCny);
  account.held += reserved;
  const refusal = findRefusal(
    day.msLeft,
    await day.add(reserved),
    reserved,
    account.held - reserved,
  );
  const release = (micros: number) => {
    account.held -= reserved;
    return day.add(micros - reserved);
  };
  if (refusal) {
    await release(0);
    throw refusal;
  }
  day.file.add(reserved);
  return (actualCny: number) => {
    day.file.add(toMicros(actualCny) - reserved);
    return release(toMicros(actualCny));
  };
}

/** Refuses, before a turn starts, what `reserveBudget` would refuse in it. */
export async function requireBudget(mostCny: number): Promise<void> {
  const day = today();
  const needed = toMicros(mostCny);
  const refusal = findRefusal(day.msLeft, (await day.add(0)) + needed, needed, account.held);
  if (refusal) throw refusal;
}

function findRefusal(msLeft: number, total: number, needed: number, heldByOthers: number) {
  const { DAILY_BUDGET_CNY } = getConfig();
  const budget = toMicros(DAILY_BUDGET_CNY);
  if (total <= budget) return undefined;
  if (needed > budget) {
    return limitError('budget-too-small', {
      values: { budget: DAILY_BUDGET_CNY, cost: (needed / 1e6).toFixed(2) },
    });
  }
  if (total - heldByOthers <= budget) return limitError('budget-held', { retryAfterSeconds: 10 });
  const minutes = Math.ceil(msLeft / 60_000);
  return limitError('budget-spent', {
    values: { hours: Math.floor(minutes / 60), minutes: minutes % 60 },
    retryAfterSeconds: Math.ceil(msLeft / 1000),
  });
}
