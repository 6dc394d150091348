import { FIRST_LOAD_BUDGET_KB, firstLoadKb } from './support/first-load';
import { expect, test } from './support/test';

/** React and Next alone weigh more, so a smaller figure means that scripts went uncounted. */
const FRAMEWORK_KB = 100;

test('the JavaScript before the first message keeps to its budget', async ({ page }) => {
  const size = await firstLoadKb(page, '/');
  console.log(`First load: ${size.toFixed(1)} of ${FIRST_LOAD_BUDGET_KB} kB`);
  expect(size).toBeGreaterThan(FRAMEWORK_KB);
  expect(size, 'load new views lazily').toBeLessThanOrEqual(FIRST_LOAD_BUDGET_KB);
});
