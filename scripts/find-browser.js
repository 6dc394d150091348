import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

// The shell comes first: it draws no browser window, which costs each test about a second.
const COMMANDS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export function findBrowser() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return [
    process.env.CHROME_PATH,
    ...COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))),
    ...USUAL_PLACES,
    chromium.executablePath(),
  ].find((path) => path && existsSync(path));
}

export function launchOptions() {
  return { executablePath: findBrowser(), args: ['--disable-gpu', '--disable-quic'] };
}
