import { readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { extractText } from 'unpdf';
import { expect, send, test } from './support/test';
import { violationsIn } from './support/violations';

const cases = ['markdown', 'markdown-more'].flatMap((name) =>
  JSON.parse(readFileSync(new URL(`fixtures/${name}.json`, import.meta.url), 'utf8')),
);

async function ask(page, infly) {
  await page.goto('/');
  await send(page, 'Go on');
  return { model: await infly.next(), answer: page.locator('[data-role="assistant"] .markdown') };
}

/** Streams `pieces` as the answer to one more question, and returns it once it has finished. */
async function answerWith(page, infly, pieces) {
  const finished = page.locator('[data-role="assistant"][data-status="done"] .markdown');
  const earlier = await finished.count();
  await send(page, 'Go on');
  const model = await infly.next();
  for (const piece of pieces) model.text(piece);
  model.finish();
  await finished.nth(earlier).waitFor();
  return finished.nth(earlier);
}

test('every case renders rightly, and fetches nothing from elsewhere', async ({
  page,
  infly,
  baseURL,
}) => {
  const elsewhere = [];
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== baseURL) elsewhere.push(request.url());
  });
  await page.goto('/');
  for (const { name, reply, shows = [], hides = [], count = {} } of cases) {
    const answer = await answerWith(page, infly, reply);
    for (const text of shows) await expect(answer, name).toContainText(text);
    for (const [selector, times] of Object.entries(count)) {
      await expect(answer.locator(selector), `${name}: ${selector}`).toHaveCount(times);
    }
    for (const text of hides) await expect(answer, name).not.toContainText(text);
  }
  expect(elsewhere).toEqual([]);
});

test('a selection copies formulas as TeX and a long table as rows', async ({
  page,
  context,
  infly,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto('/');
  const rows = Array.from({ length: 30 }, (_, row) => `| r${row} | ${row} |`).join('\n');
  const answer = await answerWith(page, infly, [
    `So $x^2 + 1$ holds.\n\n| a | b |\n|-|-|\n${rows}`,
  ]);
  await answer.locator('math').waitFor();
  await page.evaluate(() => document.activeElement.blur());
  await answer.selectText();
  await page.keyboard.press('ControlOrMeta+c');
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain('So $x^2 + 1$ holds.');
  expect(copied).toContain('r23\t23\nr24\t24\n');
});

test('a conversation prints whole, under its own title, and Find sees across bold', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  for (let turn = 0; turn < 12; turn++) {
    await answerWith(page, infly, [`Total **number${turn}** stands.${'\n\nMore.'.repeat(20)}`]);
  }
  await page.reload();
  await expect(page).toHaveTitle('Go on · Infly Chat');
  await expect(page.locator('[data-role="assistant"]').first()).toContainText(
    'Total number0 stands',
  );
  const { text } = await extractText(new Uint8Array(await page.pdf()), { mergePages: true });
  expect(text.match(/number\d+/g)).toHaveLength(12);
  expect(text).not.toMatch(/New chat|Today/);
});

test('a streamed answer ends as the same elements as it has when drawn in one piece', async ({
  page,
  infly,
}) => {
  // Code is highlighted only once it has been on screen.
  await page.setViewportSize({ width: 900, height: 4000 });
  const text = fc.shuffledSubarray(cases, { minLength: cases.length });
  const sizes = fc.array(fc.integer({ min: 1, max: 60 }), { minLength: 20 });
  const [[shuffled, steps]] = fc.sample(fc.tuple(text, sizes), { seed: 4, numRuns: 1 });
  const reply = shuffled.map(({ reply }) => reply).join('\n\n');

  const { model, answer } = await ask(page, infly);
  for (let at = 0, step = 0; at < reply.length; step++) {
    const end = at + steps[step % steps.length];
    model.text(reply.slice(at, end));
    at = end;
    // Slower than the server merges deltas, so that the page draws the states between them.
    await setTimeout(20);
  }
  model.finish();
  await expect(page.locator('[data-status="done"]')).toBeAttached();
  const streamed = await answer.elementHandle();

  const whole = await answerWith(page, infly, [reply]);
  const isSame = () =>
    whole.evaluate((a, b) => {
      const [first, second] = [a, b].map((node) => node.cloneNode(true));
      first.normalize();
      second.normalize();
      return first.isEqualNode(second);
    }, streamed);
  await expect.poll(isSame).toBe(true);
});

test('unfinished markdown shows no marks, and finished blocks stay in place', async ({
  page,
  infly,
}) => {
  const { model, answer } = await ask(page, infly);
  model.text('First.\n\n**退款');
  await expect(answer.locator('strong')).toHaveText('退款');
  const first = await answer.locator('p').first().elementHandle();
  model.text('**见[工单](https://help.exa');
  await expect(answer).toHaveText('First.退款见工单');
  model.text('mple.test)\n\n| 城市 | 气');
  await expect(answer.locator('th')).toHaveText(['城市', '气']);
  model.text('温 |\n|-|-|\n| 上海 | 21 |').finish();
  await expect(answer.locator('[data-finished] td')).toHaveText(['上海', '21']);
  expect(await first.evaluate((node) => node.isConnected)).toBe(true);
});

test('a stopped answer shows no marks, and its prompts send just what they show', async ({
  page,
  infly,
}) => {
  const { model, answer } = await ask(page, infly);
  model.text('- [**Next** \\*step\u200b](#ask)\n\nIt is **half');
  const chip = answer.first().getByRole('button');
  await expect(answer.locator('strong')).toHaveText('half');
  await expect(chip).toBeDisabled();
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(chip).toBeEnabled();
  await expect(answer).toHaveText('Next *stepIt is half');

  await chip.click();
  const next = await infly.next();
  expect(next.body.messages.at(-1).content).toBe('Next *step');
  next.text('Done.').finish();
  await expect(chip).toBeDisabled();
});

test('code is highlighted across lines as it streams, and copies exactly', async ({
  page,
  infly,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  const code = `def f():\n    """Notes\n${'\n    if so'.repeat(30)}\n    """\n    return 1`;
  const { model, answer } = await ask(page, infly);
  model.text(`\`\`\`python\n${code.slice(0, 30)}`);
  await expect(answer.locator('.code-keyword')).toHaveText(['def']);
  model.text(`${code.slice(30)}\n\`\`\``).finish();
  await expect(answer.locator('.code-keyword')).toHaveText(['def', 'return']);
  await answer.getByRole('button', { name: 'Copy code' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(code);
});

test('on a phone, wide content scrolls inside itself, by keyboard too', async ({ page, infly }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  const { model, answer } = await ask(page, infly);
  const row = (cell) => `${`| ${cell} `.repeat(12)}|\n`;
  const table = (rows) => `${row('标题')}${row('-')}${row('12345').repeat(rows)}\n`;
  model.text(
    `${table(2)}${table(59).trim()}\n${row('INV-2026-000012345678')}\n\`\`\`js\n${'call(); '.repeat(40)}\n\`\`\`\n\n`,
  );
  model
    .text(
      `$$\n${'x^2+'.repeat(40)}\\begin{matrix}1\\\\2\\end{matrix}\n$$\n\n${'long'.repeat(60)}\n\n- [x] done`,
    )
    .finish();
  await expect(answer.locator('math')).toBeAttached();
  await expect(answer.locator('tbody tr')).toHaveCount(62);

  const boxes = answer.getByRole('group');
  await expect(boxes).toHaveCount(4);
  for (const box of await boxes.all()) {
    await box.scrollIntoViewIfNeeded();
    await box.press('ArrowRight');
    await expect.poll(() => box.evaluate((node) => node.scrollLeft)).toBeGreaterThan(0);
  }
  expect(await answer.evaluate((node) => node.getBoundingClientRect().right)).toBeLessThanOrEqual(
    360,
  );
  const heights = await answer
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => row.offsetHeight));
  expect(heights.at(-1)).toBe(heights.at(-2));
  expect(
    await answer
      .locator('mtd')
      .first()
      .evaluate((cell) => getComputedStyle(cell).paddingTop),
  ).not.toBe('0px');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  expect(await violationsIn(page, '.markdown')).toEqual([]);
});

test('a diagram is source while it streams or if it is broken, and then a picture', async ({
  page,
  infly,
}) => {
  await page.goto('/');
  await send(page, 'Draw');
  const model = await infly.next();
  model.text('```mermaid\nflowchart LR\n  下单 --> Paid\n');
  const answer = page.locator('[data-role="assistant"]');
  await expect(answer.locator('pre')).toContainText('下单 --> Paid');
  model.text('```\n\n```mermaid\nflowchart LR\n  Broken -->\n```\n').finish();
  await expect(answer.locator('img')).toHaveCount(1);
  await answer.locator('img').evaluate((image) => image.decode());
  await expect(answer.locator('pre')).toHaveText(/Broken -->/);
});
