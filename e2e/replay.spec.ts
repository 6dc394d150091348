import { pathToFileURL } from 'node:url';
import { gunzipSync, gzipSync } from 'node:zlib';
import { startApp } from './support/start-app';
import { downloaded } from './support/storage';
import { button, chooseFromMenu, expect, lastAnswer, send, test } from './support/test';

const QUESTION = '天气 </script><img src=x onerror=alert(1)>';
const location = (within) => within.locator('[data-field="location"]');
const pack = (text) => gzipSync(text).toString('base64url');

async function record(page, infly) {
  await page.goto('/');
  await chooseFromMenu(page, 'Settings');
  await page.getByLabel('Instructions').fill('Private instructions');
  await button(page, 'Done').click();
  await send(page, QUESTION);
  const model = (await infly.next())
    .delta({ reasoning_content: 'Private reasoning' })
    .startCall('get_weather');
  for (const fragment of ['{"location": "上', '海', '", "unit": "c"}']) model.fragment(fragment);
  model.finish();
  (await infly.next()).text('**晴**，$x^2$\n\n```js\nlet a\n```').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  // The highlighter must not be left half loaded when a test goes offline.
  await expect(page.locator('pre .code-keyword').first()).toHaveText('let');
}

async function expectPlayed(within) {
  await expect(button(within, 'Play again')).toBeVisible();
  await expect(within.getByText('Replay, not live')).toBeVisible();
  await expect(within.locator('[data-role="user"]')).toHaveText(QUESTION);
  await expect(within.locator('[data-result]')).toContainText('Humidity');
  await expect(within.locator('math')).toBeVisible();
  await expect(within.locator('pre')).toHaveText('let a');
}

test('a replay plays, scrubs and steps by fragment, and calls nothing', async ({ page, infly }) => {
  await record(page, infly);
  await chooseFromMenu(page, 'Replay');
  const replay = page.getByRole('dialog');
  await expectPlayed(replay);
  await expect(button(replay, 'Play again')).toBeFocused();

  await replay.getByRole('slider').press('Home');
  await expect(replay.locator('[data-tool]')).toHaveCount(0);
  while ((await location(replay).count()) === 0) await button(replay, 'Next fragment').click();
  for (const [direction, shown] of [
    ['Next', '上'],
    ['Next', '上海'],
    ['Previous', '上'],
  ]) {
    await button(replay, `${direction} fragment`).click();
    await expect(location(replay)).toHaveText(shown);
  }
  await replay.getByLabel('Speed').selectOption('4×');
  await button(replay, 'Play').click();
  await expectPlayed(replay);
  expect(infly.exchanges).toHaveLength(2);
});

test('a link plays with no access code, and a file plays with no network', async ({
  page,
  infly,
  own,
}, testInfo) => {
  await record(page, infly);
  await button(page, 'Share').click();
  const link = page.getByRole('textbox', { name: 'Link' });
  await expect(link).toHaveValue(/replay#./);
  const { hash } = new URL(await link.inputValue());
  expect(gunzipSync(Buffer.from(hash.slice(1), 'base64url')).toString()).not.toMatch(
    /Private|helpful assistant|data-request/,
  );
  const { download } = await downloaded(page, () => button(page, 'Download HTML').click());
  await download.saveAs(testInfo.outputPath('replay.html'));

  const closed = await own(startApp({ ...infly.env, ACCESS_CODE: 'unknown' }));
  await page.goto(`${closed.url}/replay${hash}`);
  await expect(page.getByText('supplied by whoever sent it')).toBeVisible();
  await expectPlayed(page);

  // The page before must not be left loading something.
  await page.goto('about:blank');
  const requests = [];
  const file = pathToFileURL(testInfo.outputPath('replay.html')).href;
  await page.context().setOffline(true);
  page.on(
    'request',
    (request) => request.url().startsWith('data:') || requests.push(request.url()),
  );
  await page.goto(file);
  await expectPlayed(page);
  expect(requests).toEqual([file]);
});

test('a link that is cut, wrong or unpacks too large says so', async ({ page }) => {
  const recording = (events) =>
    JSON.stringify({ version: 1, title: 'A', turns: [{ question: 'Q', events }] });
  for (const [packed, problem] of [
    ['', 'replay-missing'],
    [pack(recording([])).slice(0, -12), 'replay-damaged'],
    [pack(' '.repeat(50e6)), 'replay-too-large'],
    [pack(recording([{ type: 'text-delta', id: 'a', delta: {}, at: 0 }])), 'replay-damaged'],
    [
      pack(
        recording(
          Array(501).fill({ type: 'tool-input-start', toolCallId: 'a', toolName: 'b', at: 0 }),
        ),
      ),
      'replay-too-large',
    ],
    [pack('{"version": 2}'), 'replay-too-new'],
  ]) {
    await page.goto(`/replay#${packed}`);
    await expect(page.locator('[data-problem]')).toHaveAttribute('data-problem', problem);
  }

  const call = { toolCallId: 'a', toolName: 'get_weather', at: 0 };
  const events = [
    { type: 'tool-input-start', ...call },
    { type: 'tool-output-available', ...call, output: { not: 'weather' } },
    { type: 'audio-delta', pieces: [1, 0], at: 0 },
    { type: 'text-delta', id: 'b', delta: 'Still here', pieces: [-1, 1e9], at: 1 },
  ];
  await page.goto(`/replay#${pack(recording(events))}`);
  await expect(page.getByText('This part could not be drawn')).toBeVisible();
  await expect(page.getByText('Still here')).toBeVisible();
});

test('a clicker steps through prompts, and one key plays the rehearsal when the network fails', async ({
  page,
  infly,
}) => {
  await record(page, infly);
  await page.goto('/');
  await expect(page.locator('textarea[name="message"]')).toBeEnabled();
  await chooseFromMenu(page, 'Present');
  await button(page, 'Edit prompts').click();
  await page.getByRole('textbox').fill(`Time?\n${QUESTION}`);
  await button(page, 'Done').click();
  await expect(page.getByText('Rehearsed', { exact: true })).toHaveCount(1);
  await expect(page.getByRole('navigation')).toHaveCount(0);

  await page.keyboard.press('s');
  await expect(page.getByText('Slow motion: shown slower')).toBeVisible();
  await page.evaluate(() => {
    window.shown = new Set();
    const note = () =>
      window.shown.add(document.querySelector('[data-field="timezone"]')?.textContent ?? '');
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await page.keyboard.press('PageDown');
  const model = await infly.next();
  expect(model.body.messages.at(-1).content).toBe('Time?');
  model
    .startCall('get_time')
    .fragment('{"timezone": "Asia')
    .fragment('/To')
    .fragment('kyo"}')
    .finish();
  (await infly.next()).text('Noon.').finish();
  await expect(lastAnswer(page)).toHaveAttribute('data-status', 'done');
  expect(await page.evaluate(() => [...window.shown])).toEqual([
    '',
    'Asia',
    'Asia/To',
    'Asia/Tokyo',
  ]);

  await button(page, 'Start over').click();
  await expect(page.getByText('Rehearsed', { exact: true })).toHaveCount(2);
  await button(page, 'Skip this prompt').click();

  await page.context().setOffline(true);
  await page.keyboard.press('PageDown');
  await expect(button(page, 'Play the rehearsed recording (R)')).toBeVisible();
  await page.keyboard.press('r');
  await expectPlayed(page);
});

test('a clicker approves with a second press, and leaves no toolbar button in focus', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await expect(page.locator('textarea[name="message"]')).toBeEnabled();
  await chooseFromMenu(page, 'Present');
  await button(page, 'Start over').click();
  await page.keyboard.press('PageDown');
  await expect(button(page, 'Start over')).not.toBeFocused();
  (await infly.next())
    .call('create_calendar_event', { title: 'Lunch', start: '2027-01-04' })
    .finish();
  await expect(button(page, 'Approve')).toBeEnabled();
  await page.keyboard.press('PageDown');
  await expect(button(page, 'Approve')).toBeFocused();
  await page.keyboard.press('PageDown');
  await expect(page.locator('[data-tool]')).toHaveAttribute('data-state', 'done');
});
