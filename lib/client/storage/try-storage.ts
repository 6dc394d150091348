import { storageStatus } from './storage-status';

const PATIENCE_MS = 5000;

/**
 * Storage may be full, blocked or stuck. The chat goes on regardless, and says that it isn't
 * saving. Work that is given up on still runs if storage opens later.
 */
export function tryStorage<T>(work: () => Promise<T>): Promise<T | undefined> {
  return new Promise((resolve) => {
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = true;
      countOverdue(1);
      resolve(undefined);
    }, PATIENCE_MS);
    void work()
      .then(resolve, () => {
        storageStatus.setState({ failed: true });
        resolve(undefined);
      })
      .finally(() => (isOverdue ? countOverdue(-1) : clearTimeout(timer)));
  });
}

const countOverdue = (change: number) =>
  storageStatus.setState(({ overdue }) => ({ overdue: overdue + change }));
