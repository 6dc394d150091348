import { afterEach, expect, test, vi } from 'vitest';
import { requireBudget, reserveBudget } from './budget';

afterEach(() => vi.useRealTimers());

test('the day ends at midnight in Shanghai', async () => {
  vi.setSystemTime('2030-03-01T23:30:00+08:00');
  await (await reserveBudget(50))(50);
  await expect(requireBudget(1)).rejects.toMatchObject({ problem: { retryAfterSeconds: 1800 } });
  vi.setSystemTime('2030-03-02T00:00:00+08:00');
  await expect(requireBudget(1)).resolves.toBeUndefined();
});

test('requests that start together can’t pass the budget, and free what they did not use', async () => {
  vi.setSystemTime('2030-04-01T12:00:00+08:00');
  const [first, second, third] = await Promise.allSettled([20, 20, 20].map(reserveBudget));
  expect(third.reason.code).toBe('budget-held');
  await Promise.all([first.value(10), second.value(20)]);
  await expect(requireBudget(20)).resolves.toBeUndefined();
  await expect(requireBudget(21)).rejects.toMatchObject({ code: 'budget-spent' });
  await expect(requireBudget(51)).rejects.toMatchObject({ code: 'budget-too-small' });
});
