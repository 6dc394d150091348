import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { findServer, UNPACKED } from './find-server.js';

/** Debian's package for each program. */
const PACKAGES = {
  'redis-server': 'redis-server',
  nginx: 'nginx',
  postgres: 'postgresql',
  mariadbd: 'mariadb-server',
};

const missing = () =>
  Object.keys(PACKAGES)
    .filter((name) => !findServer(name))
    .map((name) => PACKAGES[name]);

// Debian's packages are unpacked rather than installed, which would start them as services.
const sudo = process.getuid?.() === 0 ? '' : 'sudo ';
const UNPACK = `${sudo}apt-get update &&
  apt-get install --yes --download-only --no-install-recommends \\
    -o Debug::NoLocking=1 -o Dir::Cache::archives="$PWD" ${missing().join(' ')} &&
  for package in *.deb; do dpkg --extract "$package" .; done`;

if (missing().length > 0) {
  console.log(`The tests need ${missing().join(' and ')}. Fetching…`);
  mkdirSync(`${UNPACKED}/partial`, { recursive: true });
  const command =
    process.platform === 'darwin' ? 'brew install redis nginx postgresql mariadb' : UNPACK;
  spawnSync(command, { shell: true, stdio: 'inherit', cwd: UNPACKED });
}

if (missing().length > 0) {
  console.error(`Could not fetch ${missing().join(' and ')}. Install and put on the PATH.`);
  process.exit(1);
}
