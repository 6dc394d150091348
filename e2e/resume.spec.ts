import { startNginx } from './servers/nginx';
import { NO_LIMITS, startApp } from './support/start-app';
import { button, expect, lastAnswer, send, test } from './support/test';

const answer = (page) => lastAnswer(page).locator('.markdown');

test('a turn goes on through reloads, and Stop still stops it', async ({ page, infly }) => {
  await page.goto('/');
  await send(page, 'Weather?');
  const model = (await infly.next()).startCall('get_weather').fragment('{"location": "上海');
  await expect(page.locator('[data-field="location"]')).toHaveText('上海');
  await page.reload();
  model.fragment('徐汇');
  await expect(page.locator('[data-field="location"]')).toHaveText('上海徐汇');
  model.fragment('", "unit": "c"}').finish();

  const followUp = (await infly.next()).text('One ');
  await expect(answer(page)).toHaveText('One');
  await page.reload();
  followUp.text('two');
  await expect(answer(page)).toHaveText('One two');
  await expect(page.locator('[data-tool]')).toHaveCount(1);

  await button(page, 'Stop').click();
  await expect.poll(() => followUp.closed).toBe(true);
  expect(infly.exchanges).toHaveLength(2);
});

test('through nginx, fragments arrive one by one, and a dropped connection is picked up', async ({
  page,
  app,
  infly,
  own,
}) => {
  const nginx = await own(startNginx(app.url));
  await page.goto(nginx.url);
  await send(page, '天气');
  const model = (await infly.next()).startCall('get_weather').fragment('{"location": "');
  let written = '';
  for (const fragment of ['上海', '徐', '汇', '滨江']) {
    written += fragment;
    model.fragment(fragment);
    await expect(page.locator('[data-field="location"]')).toHaveText(written);
  }

  await nginx.stop();
  model.fragment('", "unit": "c"}').finish();
  (await infly.next()).text('晴。').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'interrupted');
  await own(startNginx(app.url, nginx.port));
  await button(page, 'Retry').click();
  await expect(answer(page)).toHaveText('晴。');
  await expect(page.locator('[data-tool]')).toHaveAttribute('data-state', 'done');
  expect(infly.exchanges).toHaveLength(2);
});

test('on Vercel without Redis, a reload keeps what had arrived, as interrupted', async ({
  page,
  infly,
  own,
}) => {
  const app = await own(startApp({ ...infly.env, ...NO_LIMITS, VERCEL: '1', ACCESS_CODE: 'code' }));
  await page.request.post(`${app.url}/api/access`, { data: { code: 'code' } });
  await page.goto(app.url);
  await send(page, 'Count');
  const model = (await infly.next()).text('One two');
  await expect(answer(page)).toHaveText('One two');
  await page.reload();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'interrupted');
  await expect(answer(page)).toHaveText('One two');
  await expect.poll(() => model.closed).toBe(true);

  await button(page, 'Retry').click();
  (await infly.next()).text('One two three').finish();
  await expect(answer(page)).toHaveText('One two three');
});
