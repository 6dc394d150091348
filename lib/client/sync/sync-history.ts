import { AppError } from '@/lib/core/errors/app-error';
import { syncError } from '@/lib/core/errors/sync';
import { hasNews } from './compare';
import type { Device } from './device';
import { sendChanges } from './send-changes';
import { takeChanges } from './take-changes';

/** So many conversations are in memory at once, and appear together. */
const GROUP = 100;
const ATTEMPTS = 4;

/** One round in both directions. Whatever it doesn't get to stays marked for the next. */
export async function syncHistory(device: Device) {
  for (let attempt = 1; ; attempt++) {
    try {
      await readChanges(device);
      return await settleMarks(device);
    } catch (error) {
      const isOutdated = error instanceof AppError && error.code === 'sync-outdated';
      if (!isOutdated || attempt === ATTEMPTS) throw error;
    }
  }
}

/** Finds what was written while nothing was marking it, as before the deployment had a database. */
export async function markDifferences({ local, ledger }: Device) {
  const [conversations, heads] = await Promise.all([
    local.readAllConversations(),
    ledger.readHeads(),
  ]);
  const theirs = new Map(heads.map(({ id, conversation }) => [id, conversation]));
  const ours = new Set(conversations.map(({ id }) => id));
  const differing = [
    ...conversations.filter((one) => hasNews(one, theirs.get(one.id))),
    ...heads.filter(({ id, conversation }) => conversation && !ours.has(id)),
  ];
  await ledger.mark(differing.map(({ id }) => id));
}

async function readChanges(device: Device) {
  const { ledger, server } = device;
  let position = await ledger.readPosition();
  for (;;) {
    const { heads, checksum } = await server.readChanges(position.after);
    position = await ledger.putHeads(heads, 'read');
    if (checksum === position.checksum) return;
    if (checksum === undefined) continue;
    // The database was replaced, or restored from a backup. It gets back what it has lost.
    await ledger.mark((await device.local.readAllConversations()).map(({ id }) => id));
    await ledger.forgetServer();
    throw syncError('sync-outdated');
  }
}

async function settleMarks(device: Device) {
  const { ledger } = device;
  const dated = await Promise.all(
    (await ledger.readMarks()).map(async (mark) => ({
      mark,
      activeAt: (await ledger.readHead(mark.id))?.conversation?.activeAt ?? Number.MAX_VALUE,
    })),
  );
  const marks = dated.sort((a, b) => b.activeAt - a.activeAt).map(({ mark }) => mark);

  let heldBack: AppError | undefined;
  for (let start = 0; start < marks.length; start += GROUP) {
    const group = marks.slice(start, start + GROUP);
    const busy = await Promise.all(group.map(({ id }) => device.isBusy(id)));
    const idle = group.filter((_, index) => !busy[index]);
    if (idle.length > 0) device.onProgress(marks.length - start);
    await takeChanges(device, idle);
    heldBack = (await sendChanges(device, idle)) ?? heldBack;
  }
  if (heldBack) throw heldBack;
}
