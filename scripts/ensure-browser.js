import { spawnSync } from 'node:child_process';
import { findBrowser } from './find-browser.js';

const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
const INSTALLERS = [
  `${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends chromium-headless-shell fonts-noto-cjk fonts-liberation fonts-dejavu-core`,
  'npx playwright install --with-deps --no-shell chromium',
];

for (const installer of INSTALLERS) {
  if (findBrowser()) break;
  console.log(`No Chrome or Chromium found. Trying: ${installer}`);
  spawnSync(installer, { shell: true, stdio: 'inherit' });
}

if (!findBrowser()) {
  console.error('Could not install a browser. Install Chrome or Chromium, or set CHROME_PATH.');
  process.exit(1);
}
