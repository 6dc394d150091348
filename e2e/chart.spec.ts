import { readFile } from 'node:fs/promises';
import { expect, send, test } from './support/test';

test('a chart grows point by point without moving, then downloads with no request', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await send(page, 'Chart it');
  const model = await infly.next();
  const card = page.locator('[data-tool="create_chart"]');
  const points = card.locator('[data-point]');
  const layout = () =>
    card.evaluate((element) => [
      element.offsetHeight,
      element.querySelector('figure').offsetTop - element.offsetTop,
    ]);

  model.startCall('create_chart').fragment('{"type": "bar", "title": "营收 <b>&"');
  await expect(card.locator('figcaption')).toHaveText('营收 <b>&');
  const before = await layout();

  model.fragment(
    ', "unit": "万元", "points": [{"label": "华东", "value": -5}, {"label": "=1+1", "value": 12',
  );
  await expect(card.locator('.value[data-open]')).toHaveText('12');
  await expect(points).toHaveCount(1);
  model.fragment('000}');
  await expect(points.nth(1)).toHaveAttribute('data-point', '12000');
  model.fragment(', {"label": "x", "value": 0}'.repeat(10));
  await expect(points).toHaveCount(12);
  expect(await layout()).toEqual(before);
  await expect(card.getByRole('button', { name: 'Download CSV' })).toBeDisabled();

  model.fragment(']}').finish();
  (await infly.next()).text('Here it is.').finish();
  await expect(page.locator('[data-role="assistant"]')).toContainText('Here it is.');
  await page.context().setOffline(true);
  async function save(format) {
    const saved = page.waitForEvent('download');
    await card.getByRole('button', { name: `Download ${format}` }).click();
    return readFile(await (await saved).path(), 'utf8');
  }

  expect(await save('CSV')).toContain(
    `\ufeff"Label","Value (万元)"\r\n"华东",-5\r\n"'=1+1",12000\r\n`,
  );
  const svg = await save('SVG');
  expect(svg).not.toMatch(/var\(|light-dark|NaN/);
  const parsed = await page.evaluate((markup) => {
    const root = new DOMParser().parseFromString(markup, 'image/svg+xml').documentElement;
    return [
      root.namespaceURI,
      root.firstChild.textContent,
      root.querySelectorAll('[data-point], parsererror').length,
    ];
  }, svg);
  expect(parsed).toEqual(['http://www.w3.org/2000/svg', '营收 <b>&', 12]);
});
