// Records the README's pictures from the production build, with the demo model: `npm run record`.
import { chromium } from '@playwright/test';
import sharp from 'sharp';
import { STORY_PROMPTS } from '../lib/core/i18n/messages/starters';
import { launchOptions } from '../scripts/find-browser.js';
import { startApp } from './support/start-app';

const app = await startApp();
const browser = await chromium.launch(launchOptions());

async function open(locale, options) {
  const page = await browser.newPage({ locale, timezoneId: 'Asia/Shanghai', ...options });
  await page.goto(app.url);
  return page;
}

const answered = (page) => page.locator('[data-status="done"]').waitFor({ timeout: 60_000 });

async function screenshot(locale, prompt, path, prepare) {
  const page = await open(locale, {
    viewport: { width: 1280, height: 1060 },
    deviceScaleFactor: 1.5,
  });
  await page.getByRole('button', { name: prompt }).click();
  await answered(page);
  await prepare(page);
  await page.waitForTimeout(1000);
  await sharp(await page.screenshot({ animations: 'disabled' }))
    .png({ palette: true, dither: 0 })
    .toFile(path);
}

const showSource = (page) => page.locator('[data-figure]').nth(2).hover();

async function saveReport(page) {
  for (const name of ['Save as report', 'Save report'])
    await page.getByRole('button', { name }).click();
  await page.getByRole('button', { name: 'Refresh' }).waitFor();
  await page.mouse.move(0, 400);
}

async function animation(prompt, path) {
  const page = await open('en-US', { viewport: { width: 760, height: 1000 } });
  const frames = [];
  const session = await page.context().newCDPSession(page);
  session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
    const frame = { image: Buffer.from(data, 'base64'), ms: metadata.timestamp * 1000 };
    if (frame.ms - (frames.at(-1)?.ms ?? 0) > 240) frames.push(frame);
    session.send('Page.screencastFrameAck', { sessionId }).catch(() => {});
  });
  await page.getByRole('button', { name: prompt }).click();
  await session.send('Page.startScreencast', { format: 'png' });
  await answered(page);
  await session.send('Page.stopScreencast');
  frames.push({ image: await page.screenshot({ animations: 'disabled' }), ms: Date.now() });

  const delay = frames.map(({ ms }, index) =>
    Math.round((frames[index + 1]?.ms ?? ms + 2500) - ms),
  );
  const images = frames.map(({ image }) => image);
  await sharp(images, { join: { animated: true } })
    .gif({ delay, dither: 0, interFrameMaxError: 2 })
    .toFile(path);
}

try {
  await screenshot('en-US', STORY_PROMPTS.cause.en, 'docs/media/screenshot.png', showSource);
  await screenshot('en-US', STORY_PROMPTS.cause.en, 'docs/media/report.png', saveReport);
  await screenshot('zh-CN', STORY_PROMPTS.cause.zh, 'docs/media/screenshot.zh-CN.png', showSource);
  await animation(STORY_PROMPTS.cause.en, 'docs/media/live-card.gif');
} finally {
  await Promise.all([browser.close(), app.stop()]);
}
