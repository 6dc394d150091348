import { storageStatus } from './storage-status';

const PATIENCE_MS = 5000;

/**
 * Storage may be full, blocked or stuck. The chat goes on regardless, and says that it isn't
 * saving. Work that is given up on still runs if storage opens later.
 */
export function tryStorage<T>(work: () => Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    const giveUp = () => {
      storageStatus.setState({ failed: true });
      resolve(undefined);
    };
    const timer = setTimeout(giveUp, PATIENCE_MS);
    void work()
      .then(resolve, giveUp)
      .finally(() => clearTimeout(timer));
  });
}
