import type { HistoryStorage } from './history-storage';
import { indexedDbStorage } from './indexed-db-storage';

const local = indexedDbStorage();

export let storage: HistoryStorage = local;

/** Puts the browser's own storage behind a decorator that has yet to load. */
export function decorateStorage(load: (local: HistoryStorage) => Promise<HistoryStorage>) {
  const loaded = load(local)
    .catch(() => local)
    .then((decorated) => {
      storage = decorated;
    });
  storage = {
    ...local,
    // A delete waits for the decorator. It can find any other write later, by comparing with the server.
    eraseConversation: (id) => loaded.then(() => storage.eraseConversation(id)),
  };
}
