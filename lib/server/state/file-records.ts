import { hash, randomUUID } from 'node:crypto';
import { link, mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { systemCode } from '@/lib/server/runtime/system-code';
import type { Records } from './state';

const SWEEP_MS = 60 * 60_000;

const ifAbsent = (error: unknown) =>
  systemCode(error) === 'ENOENT' ? undefined : Promise.reject(error);

/** A file for each key, whose modification time says when it expires. A write is on disk when it resolves. */
export async function openFileRecords(folder: string): Promise<Records> {
  const pathOf = (key: string) => join(/* turbopackIgnore: true */ folder, hash('sha256', key));
  const hasExpired = async (path: string) =>
    ((await stat(path).catch(ifAbsent))?.mtimeMs ?? 0) < Date.now();
  const read = async (path: string) =>
    (await hasExpired(path)) ? undefined : readFile(path, 'utf8').catch(ifAbsent);

  /** A file gets its name only once it is whole. */
  async function write(value: string, ttlMs: number, name: (draft: string) => Promise<void>) {
    const draft = pathOf(randomUUID());
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const file = await open(draft, 'w', 0o600);
    try {
      await file.writeFile(value);
      await file.utimes(new Date(), new Date(Date.now() + ttlMs));
      await file.sync();
      await name(draft);
    } finally {
      await file.close();
      await rm(draft, { force: true });
    }
  }

  async function sweep() {
    for (const name of await readdir(folder)) {
      const path = join(/* turbopackIgnore: true */ folder, name);
      const times = await stat(path).catch(ifAbsent);
      // A draft that is being written has no expiry yet.
      if (times && Math.max(times.mtimeMs, times.ctimeMs + SWEEP_MS) < Date.now())
        await rm(path, { force: true });
    }
  }

  // Fails if the folder can't be written.
  await write('', 0, async () => {});
  const sweepQuietly = () => sweep().catch(() => {});
  setInterval(sweepQuietly, SWEEP_MS).unref();
  void sweepQuietly();

  return {
    set: (key, value, ttlMs) => write(value, ttlMs, (draft) => rename(draft, pathOf(key))),
    get: (...keys) => Promise.all(keys.map((key) => read(pathOf(key)))),
    async take(key) {
      const taken = pathOf(randomUUID());
      await rename(pathOf(key), taken).catch(ifAbsent);
      return read(taken).finally(() => rm(taken, { force: true }));
    },
    claim: (key, value, ttlMs) =>
      write(value, ttlMs, (draft) => link(draft, pathOf(key))).then(
        () => true,
        (error) => (systemCode(error) === 'EEXIST' ? false : Promise.reject(error)),
      ),
    epoch: async () => '',
  };
}
