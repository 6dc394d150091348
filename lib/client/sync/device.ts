import type { HistoryStorage } from '@/lib/client/storage/history-storage';
import type { HistoryServer } from './history-server';
import type { Ledger } from './ledger';

/** All that syncing works with. */
export interface Device {
  /** Undecorated, as what is downloaded needs no mark. */
  local: HistoryStorage;
  ledger: Ledger;
  server: HistoryServer;
  /** Whether a reply is arriving in this conversation, which then waits. */
  isBusy(conversationId: string): Promise<boolean>;
  /** Whether the person is writing a message in it, which then outlives a delete elsewhere. */
  isWriting?(conversationId: string): boolean;
  onProgress(left: number): void;
  onImported(): void;
  onErased(conversationId: string): void;
  /** A conversation outlives its delete, because it has messages that the deleter didn't have. */
  onKept(title: string): void;
}
