import AxeBuilder from '@axe-core/playwright';
import { button, chooseFromMenu, converse, expect, lastAnswer, send, test } from './support/test';

const composer = (page) => page.locator('textarea[name="message"]');

async function expectSound(page) {
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ['violations'] })
    .analyze();
  expect(violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)])).toEqual([]);
  const sideways = await page.evaluate(
    () =>
      [document.documentElement, ...document.querySelectorAll('.thread, dialog')].filter(
        (box) => box.scrollWidth > box.clientWidth,
      ).length,
  );
  expect(sideways).toBe(0);
}

for (const [colorScheme, width] of [
  ['light', 360],
  ['dark', 1280],
]) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 1000 }, reducedMotion: 'reduce' });

    test('axe finds nothing, and nothing scrolls sideways', async ({ page, infly }) => {
      test.slow();
      const open = (name) =>
        name === 'Share' ? button(page, name).click() : chooseFromMenu(page, name);
      const expectSoundDialog = async () => {
        await expect(page.getByRole('dialog')).toBeVisible();
        await expectSound(page);
        await page.keyboard.press('Escape');
      };

      await page.goto('/');
      await expect(composer(page)).toBeEnabled();
      await expectSound(page);

      await send(page, `Everything ${'x'.repeat(80)}`);
      (await infly.next())
        .call('get_weather', { location: '上海', unit: 'c' })
        .call('unknown', { rows: [{ a: 1, b: true }] }, 1)
        .call('create_calendar_event', { title: 'Lunch', start: '2027-01-04T12:00' }, 2)
        .finish();
      await expect(button(page, 'Approve')).toBeEnabled();
      await expect(page.getByText('Humidity')).toBeAttached();
      await expectSound(page);

      for (const name of ['Settings', 'Share']) {
        await open(name);
        await expectSoundDialog();
      }
      await open('Replay');
      await page.getByRole('slider').press('End');
      await expectSoundDialog();
      if (width < 600) {
        await button(page, 'Show or hide history').click();
        await expectSoundDialog();
      }
      await button(page, 'Inspect').click();
      await expect(page.getByText('Timeline')).toBeVisible();
      await expectSound(page);
      await button(page, 'Close').click();
      await open('Present');
      await expect(button(page, 'Stop presenting')).toBeVisible();
      await expectSound(page);
    });
  });
}

test('a screen reader is told of states, not tokens', async ({ page, infly }) => {
  await page.goto('/');
  const status = page.getByRole('main').getByRole('status');
  await send(page, 'Time?');
  const model = (await infly.next()).startCall('get_time');
  await expect(status).toHaveText('Get time: Writing');
  model.fragment('{}').finish();
  const followUp = (await infly.next()).text('Noon');
  await expect(lastAnswer(page)).toContainText('Noon');
  await expect(status).toHaveText('Get time: Done');
  followUp.finish();
  await expect(status).toHaveText('Answer finished');
});

test('Enter that belongs to an input method sends and saves nothing', async ({ page, infly }) => {
  const pressComposingEnter = async (field) => {
    await field.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    // Safari has already ended the composition.
    await field.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  };
  await page.goto('/');
  await composer(page).fill('shanghai');
  await pressComposingEnter(composer(page));
  await composer(page).press('Shift+Enter');
  await expect(composer(page)).toHaveValue('shanghai\n');

  await converse(page, infly, '上海', '好');
  await button(page, 'Edit').click();
  await pressComposingEnter(page.getByLabel('Edit your message'));
  await expect(page.getByLabel('Edit your message')).toBeVisible();
  await button(page, 'Options for 上海').click();
  await page.keyboard.press('Enter');
  await pressComposingEnter(page.getByLabel('Title'));
  await expect(page.getByLabel('Title')).toBeFocused();
  expect(infly.exchanges).toHaveLength(1);
});

test.describe('with a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test('the first paint is in the right language, before and after a switch', async ({ page }) => {
    expect(await (await page.goto('/')).text()).toMatch(/<html lang="zh-CN".*看模型如何调用工具/s);
    await expect(composer(page)).toBeEnabled();
    await button(page, 'English').click();
    await expect(composer(page)).toHaveAttribute('placeholder', 'Ask anything…');
    expect(await (await page.reload()).text()).toMatch(/<html lang="en".*Watch the model/s);
  });
});
