import pLimit from 'p-limit';
import { fetchOwn, ownName } from '@/lib/client/account/account';
import { chatStore } from '@/lib/client/conversations/state/chat-store';
import { isReceiving, tellEveryTab } from '@/lib/client/conversations/state/other-tabs';
import { readDraft } from '@/lib/client/storage/drafts';
import type { HistoryStorage } from '@/lib/client/storage/history-storage';
import { AppError } from '@/lib/core/errors/app-error';
import { syncError } from '@/lib/core/errors/sync';
import type { Device } from './device';
import { historyServer } from './history-server';
import { openLedger } from './ledger';
import { markDifferences, syncHistory } from './sync-history';
import { syncStatus } from './sync-status';
import { syncedStorage } from './synced-storage';

const INTERVAL_MS = 30_000;
/** Changes made within this time are sent in one round. */
const PAUSE_MS = 500;

/** Keeps `local` in step with the server from now on. Returns the storage to write to. */
export function startSync(local: HistoryStorage): HistoryStorage {
  const device = thisDevice(local);
  const sync = oneAtATime(rounds(device));
  const syncIfShown = () => document.hidden || sync();
  setInterval(syncIfShown, INTERVAL_MS);
  addEventListener('focus', sync);
  addEventListener('online', sync);
  document.addEventListener('visibilitychange', syncIfShown);
  sync();

  const sendSoon = oneAtATime(async () => {
    syncStatus.setState(({ waiting }) => ({ waiting: waiting || 1 }));
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    const marks = await device.ledger.readMarks().catch(() => []);
    const busy = await Promise.all(marks.map(({ id }) => device.isBusy(id)));
    // The saves of a streaming reply cause no request.
    if (busy.length === 0 || busy.includes(false)) sync();
  });
  return syncedStorage(local, device.ledger, sendSoon);
}

export function thisDevice(local: HistoryStorage): Device {
  return {
    local,
    ledger: openLedger(`${ownName()}:sync`),
    server: historyServer(fetchOwn),
    isBusy: async (id) => chatStore.getState().busyIds.includes(id) || isReceiving(id),
    isWriting: (id) => chatStore.getState().currentId === id && readDraft(id).trim() !== '',
    onProgress: (waiting) => syncStatus.setState({ waiting }),
    onImported: () => tellEveryTab({ type: 'imported' }),
    onErased: (conversationId) => tellEveryTab({ type: 'deleted', conversationId }),
    onKept: (title) => syncStatus.setState(({ kept }) => ({ kept: [...new Set(kept).add(title)] })),
  };
}

function rounds(device: Device) {
  let compared = false;
  async function round() {
    if (!compared) await markDifferences(device);
    compared = true;
    await syncHistory(device);
  }

  return async () => {
    // Tabs take turns, to spare work. Over plain HTTP they can't, and the server tells them apart.
    const done = navigator.locks?.request(`${ownName()}:sync`, round) ?? round();
    const problem = await done.then(
      () => undefined,
      (error) => (error instanceof AppError ? error : syncError('sync-not-stored')).problem,
    );
    const marks = await device.ledger.readMarks().catch(() => []);
    syncStatus.setState({ problem, waiting: marks.length });
  };
}

/** However often it is called while `work` runs, that runs once more afterwards. */
function oneAtATime(work: () => Promise<void>): () => void {
  const limit = pLimit(1);
  return () => {
    if (limit.pendingCount === 0) void limit(work);
  };
}
