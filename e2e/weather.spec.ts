import { startOpenMeteo } from './servers/open-meteo';
import { startApp } from './support/start-app';
import { expect, NO_LIMITS, send, test } from './support/test';

test('real weather is credited, and its two failures differ and show no sample', async ({
  page,
  infly,
}) => {
  const weather = await startOpenMeteo();
  const app = await startApp({ ...infly.env, ...weather.env, ...NO_LIMITS, PUBLIC_ACCESS: 'true' });
  const card = page.locator('[data-tool="get_weather"]').last();

  /** Resolves with what the model was told. */
  async function ask(location) {
    await send(page, location);
    (await infly.next()).call('get_weather', { location, unit: 'c' }).finish();
    const followUp = await infly.next();
    followUp.text(`Done with ${location}`).finish();
    await expect(page.locator('[data-role="assistant"]').last()).toContainText(
      `Done with ${location}`,
    );
    await expect(page.getByRole('button', { name: 'Stop' })).toBeHidden();
    const told = followUp.body.messages.at(-1).content;
    expect(told + (await card.textContent())).not.toMatch(/sample/i);
    return told;
  }

  try {
    await page.goto(app.url);
    expect(await ask('上海徐汇滨江')).toContain('"temperature":12');
    await expect(card.locator('[data-place]')).toContainText('上海');
    await expect(card.getByRole('link')).toHaveAttribute('href', 'https://open-meteo.com/');

    expect(await ask('Zzyzzx')).toContain('No place called “Zzyzzx”');
    await expect(card).toHaveAttribute('data-state', 'failed');
    await expect(card).toContainText('No place called “Zzyzzx”');

    await weather.close();
    expect(await ask('Paris')).toContain('could not be reached');
    await expect(card).toHaveAttribute('data-state', 'failed');
    await expect(card).toContainText('could not be reached');
  } finally {
    await Promise.all([app.stop(), weather.close()]);
  }
});
