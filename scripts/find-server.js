import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** Where ensure-servers.js unpacks what the machine lacks. */
export const UNPACKED = resolve('node_modules/.cache/test-servers');

export function findServer(name) {
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    '/usr/sbin',
    `${UNPACKED}/usr/bin`,
    `${UNPACKED}/usr/sbin`,
  ];
  return folders.map((folder) => join(folder, name)).find(existsSync);
}

/** Lets an unpacked server find the libraries that were unpacked with it. */
export function serverEnvironment() {
  const root = join(UNPACKED, 'usr/lib');
  const folders = existsSync(root) ? readdirSync(root).map((name) => join(root, name)) : [];
  return { PATH: process.env.PATH, LD_LIBRARY_PATH: folders.join(':') };
}
