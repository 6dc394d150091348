import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const SHELL = 'chromium-headless-shell';
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** The shell draws no window, which saves each test a second. What is timed prefers what people use. */
export function findBrowser({ preferShell = false } = {}) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = (command) => folders.map((folder) => join(folder, command));
  const whole = [...COMMANDS.flatMap(onPath), ...USUAL_PLACES, chromium.executablePath()];
  const found = preferShell ? [...onPath(SHELL), ...whole] : [...whole, ...onPath(SHELL)];
  return [process.env.CHROME_PATH, ...found].find((path) => path && existsSync(path));
}

export function launchOptions(preference) {
  return { executablePath: findBrowser(preference), args: ['--disable-gpu', '--disable-quic'] };
}
