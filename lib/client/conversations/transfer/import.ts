import { askToKeepStorage } from '@/lib/client/storage/ask-to-keep-storage';
import { readBackupFile } from '@/lib/client/storage/backup-file';
import type { ImportCounts } from '@/lib/client/storage/history-storage';
import { storage } from '@/lib/client/storage/storage';
import { storageStatus } from '@/lib/client/storage/storage-status';
import { AppError } from '@/lib/core/errors/app-error';
import { backupError } from '@/lib/core/errors/backup';
import { loadEverything } from '../history/load-thread';
import { tellOtherTabs } from '../state/other-tabs';

/** Merges a file into the history: all of it, or on any error none. */
export async function importFile(file: Blob): Promise<ImportCounts> {
  const entries = await readBackupFile(file);
  const { obstacle } = storageStatus.getState();
  if (obstacle) throw new AppError(obstacle);
  const counts = await storage.importConversations(entries).catch((cause) => {
    throw backupError('import-not-stored', { cause });
  });
  askToKeepStorage();
  await loadEverything();
  tellOtherTabs({ type: 'imported' });
  return counts;
}
