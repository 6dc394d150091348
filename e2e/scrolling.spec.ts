import { converse, expect, send, test } from './support/test';

/** Calls `write` a thousand times a second, until the exchange closes. */
function flood(model, write) {
  let count = 0;
  const timer = setInterval(() => {
    if (model.closed) clearInterval(timer);
    else for (let burst = 0; burst < 10; burst++) write(count++);
  }, 10);
}

async function ask(page, infly) {
  await page.goto('/');
  await send(page, 'Go on');
  return infly.next();
}

const lines = (from, count) =>
  Array.from({ length: count }, (_, index) => `Line ${from + index}.\n\n`).join('');
const line = (page, number) => page.getByText(`Line ${number}.`, { exact: true });

test('the thread follows the stream until the reader scrolls up, then offers the way back', async ({
  page,
  infly,
}) => {
  const model = await ask(page, infly);
  const back = page.getByRole('button', { name: 'Jump to the latest' });
  model.text(lines(1, 80));
  await expect(line(page, 80)).toBeInViewport();
  await expect(back).toBeHidden();

  await page.locator('.thread').hover();
  await page.mouse.wheel(0, -600);
  await expect(back).toBeVisible();
  await expect(line(page, 80)).not.toBeInViewport();
  await line(page, 55).click({ trial: true });
  const place = await line(page, 55).boundingBox();
  model.text(lines(81, 80));
  await expect(line(page, 160)).toBeAttached();
  expect(await line(page, 55).boundingBox()).toEqual(place);

  await back.click();
  await expect(line(page, 160)).toBeInViewport();
  model.text(lines(161, 40)).finish();
  await expect(line(page, 200)).toBeInViewport();
  await expect(back).toBeHidden();

  await page.reload();
  await expect(line(page, 200)).toBeInViewport();
});

test('a selection survives in the paragraph being written, and past the end', async ({
  page,
  infly,
}) => {
  const model = await ask(page, infly);
  const answer = page.locator('[data-role="assistant"]');
  const selected = () => page.evaluate(() => getSelection().toString());
  model.text('Keep these words');
  await answer.getByText('Keep these words').evaluate(({ firstChild }) => {
    getSelection().setBaseAndExtent(firstChild, 5, firstChild, 10);
  });

  for (const [more, shown] of [
    [' while more', 'while more'],
    [' and **bold** ones', 'bold ones'],
    [` arrive.\n\n${lines(1, 30)}`, 'Line 30.'],
  ]) {
    model.text(more);
    await expect(answer).toContainText(shown);
    expect(await selected()).toBe('these');
  }
  model.finish();
  await expect(answer).toHaveAttribute('data-status', 'done');
  expect(await selected()).toBe('these');
});

const HEAVIEST = {
  'a table': (model) => {
    model.text('| No. | 城市 |\n|-|-|\n');
    flood(model, (row) => model.text(`| ${row} | **上海** |\n`));
  },
  'a call': (model) => {
    model.startCall('get_weather').fragment('{"rows":[');
    flood(model, (row) => model.fragment(`{"no":${row},"city":"上海"},`));
  },
};

for (const [name, start] of Object.entries(HEAVIEST)) {
  test(`typing and Stop work while ${name} grows by 1,000 rows a second`, async ({
    page,
    infly,
  }) => {
    const model = await ask(page, infly);
    start(model);
    await expect(page.locator('tbody').nth(20)).toBeAttached();

    const composer = page.locator('textarea[name="message"]');
    await composer.pressSequentially('And then?');
    await expect(composer).toHaveValue('And then?');
    await page.getByRole('button', { name: 'Stop' }).click();
    await expect(page.locator('[data-role="assistant"]')).toHaveAttribute('data-status', 'stopped');
    await expect.poll(() => model.closed).toBe(true);
    await expect(page.locator('tbody tr').last()).toBeInViewport();
  });
}

test('a new question is followed, whatever the height of the answers above it', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  for (const [turn, lines] of [40, 1, 40, 1].entries()) {
    await page.locator('textarea[name="message"]:enabled').focus();
    await page.keyboard.type(`Question ${turn}`);
    await page.keyboard.press('Enter');
    (await infly.next()).text(`${'Line\n\n'.repeat(lines)}End ${turn}`).finish();
    await expect(page.locator('[data-status="done"]')).toHaveCount(turn + 1);
    await expect(page.getByText(`End ${turn}`)).toBeInViewport();
  }
});

test('selecting text pauses following until the reader goes back', async ({ page, infly }) => {
  const model = await ask(page, infly);
  model.text(lines(1, 40));
  await expect(line(page, 40)).toBeInViewport();
  await line(page, 38).dblclick({ position: { x: 8, y: 10 } });
  const place = await line(page, 38).boundingBox();
  model.text(lines(41, 40));
  const back = page.getByRole('button', { name: 'Jump to the latest' });
  await expect(back).toBeVisible();
  expect(await line(page, 38).boundingBox()).toEqual(place);

  await back.click();
  model.text(lines(81, 40)).finish();
  await expect(line(page, 120)).toBeInViewport();
});

test('an old answer is plain text until it is scrolled to, searched for or Find is opened', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  for (let turn = 0; turn < 16; turn++) {
    await converse(page, infly, `Question ${turn}`, `## Part ${turn}!\n\n${lines(1, 20)}`);
  }
  const part = (turn) => page.getByRole('heading', { name: `Part ${turn}!` });
  await page.reload();
  await expect(part(15)).toBeAttached();
  await expect(page.locator('[data-role="assistant"]').first()).toContainText('## Part 0!');

  await page.locator('[data-role="assistant"]').first().scrollIntoViewIfNeeded();
  await expect(part(0)).toBeAttached();

  await page.getByRole('searchbox').fill('Part 6!');
  await page.locator('nav mark').click();
  await expect(part(6)).toBeInViewport();

  await page.reload();
  await expect(part(15)).toBeAttached();
  await page.keyboard.press('ControlOrMeta+f');
  await expect(page.locator('.markdown h2')).toHaveCount(16);
});
