import type { HistoryStorage } from './history-storage';
import { indexedDbStorage } from './indexed-db-storage';

export const storage: HistoryStorage = indexedDbStorage();
