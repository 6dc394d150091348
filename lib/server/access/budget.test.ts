import { afterEach, expect, test, vi } from 'vitest';
import { requireBudget, reserveBudget } from './budget';

afterEach(() => vi.useRealTimers());

test('the day ends at midnight in Shanghai', async () => {
  vi.setSystemTime('2030-03-01T23:30:00+08:00');
  await reserveBudget(50);
  await expect(requireBudget()).rejects.toMatchObject({ problem: { retryAfterSeconds: 1800 } });
  vi.setSystemTime('2030-03-02T00:00:00+08:00');
  await expect(requireBudget()).resolves.toBeUndefined();
});

test('turns that start together see each other’s estimates, until those are corrected', async () => {
  vi.setSystemTime('2030-04-01T12:00:00+08:00');
  const [first, second, third] = await Promise.allSettled([30, 30, 30].map(reserveBudget));
  expect([first, second, third].map(({ status }) => status)).toEqual([
    'fulfilled',
    'fulfilled',
    'rejected',
  ]);
  await first.value(10);
  await expect(requireBudget()).resolves.toBeUndefined();
});
