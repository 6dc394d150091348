import { button, converse, expect, test } from './support/test';

test.use({
  viewport: { width: 390, height: 780 },
  permissions: ['clipboard-read', 'clipboard-write'],
  userAgent:
    'Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148 MicroMessenger/8.0.50',
});

test('WeChat on an iPhone is told that history may go, and gets a file’s text to copy', async ({
  page,
  infly,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' });
    navigator.storage.persist = async () => {
      sessionStorage.asked = 'yes';
      return false;
    };
  });
  await page.goto('/');
  await converse(page, infly, 'Hi', 'Hello there.');
  expect(await page.evaluate(() => sessionStorage.asked)).toBe('yes');

  await button(page, 'Show or hide history').click();
  await expect(page.getByRole('dialog')).toContainText('7 days without a visit');
  await button(page, 'Export all').click();
  const notice = page.getByRole('dialog', { name: 'WeChat can’t save files' });
  await button(notice, 'Copy').click();
  await expect(button(notice, 'Copied')).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('Hello there.');
});
