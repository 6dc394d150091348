import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { processWide } from '@/lib/server/runtime/process-wide';
import { systemCode } from '@/lib/server/runtime/system-code';

const PREFIX = 'infly-chat-process-';

/** A new path in this process's own folder, which only its user can read and which goes when it does. */
export function tempPath(name: string = randomUUID()): string {
  const folder = processWide('temp-folder', () => {
    removeOrphans();
    const made = mkdtempSync(
      join(/* turbopackIgnore: true */ tmpdir(), `${PREFIX}${process.pid}-`),
    );
    process.once('exit', () => removeAll(made));
    return made;
  });
  // A cleaner of old temporary files may have taken it.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return join(/* turbopackIgnore: true */ folder, name);
}

export const removeAll = (path: string) => rmSync(path, { recursive: true, force: true });

/** What a killed process left. In a container, a restarted one has the same id. */
function removeOrphans() {
  for (const name of readdirSync(/* turbopackIgnore: true */ tmpdir()).filter((one) =>
    one.startsWith(PREFIX),
  )) {
    const pid = Number.parseInt(name.slice(PREFIX.length), 10);
    try {
      if (pid === process.pid || !isRunning(pid))
        removeAll(join(/* turbopackIgnore: true */ tmpdir(), name));
    } catch {
      // It is another user's.
    }
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) !== 'ESRCH';
  }
}
