import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/**
 * Where ensure-servers.js unpacks what the machine lacks. Under root, Postgres runs as another
 * user, who can't enter root's home.
 */
export const UNPACKED =
  process.getuid?.() === 0
    ? '/var/cache/infly-chat-test-servers'
    : resolve('node_modules/.cache/test-servers');

const inside = (root) =>
  existsSync(root) ? readdirSync(root).map((name) => join(root, name)) : [];

export function findServer(name) {
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
    `${UNPACKED}/usr/bin`,
    `${UNPACKED}/usr/sbin`,
    // Debian keeps Postgres off the PATH, in a folder for each version.
    ...[...inside('/usr/lib/postgresql'), ...inside(`${UNPACKED}/usr/lib/postgresql`)].map(
      (version) => join(version, 'bin'),
    ),
  ];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** Lets an unpacked server find the libraries that were unpacked with it. */
export function serverEnvironment() {
  return {
    PATH: process.env.PATH,
    LD_LIBRARY_PATH: [`${UNPACKED}/usr/lib`, `${UNPACKED}/lib`].flatMap(inside).join(':'),
  };
}
