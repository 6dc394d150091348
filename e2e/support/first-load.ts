import { gzipSync } from 'node:zlib';

export const FIRST_LOAD_BUDGET_KB = 240;

/** The gzipped kilobytes of every script that `url` loads before anything is sent. */
export async function firstLoadKb(page, url) {
  const scripts = [];
  page.on('response', (response) => {
    if (response.request().resourceType() === 'script') scripts.push(response.body());
  });
  await page.goto(url);
  await page.locator('textarea[name="message"]').fill('Hello');
  await page.waitForLoadState('networkidle');
  const bodies = await Promise.all(scripts);
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
}
