import { chatStore } from './chat-store';

const PATIENCE_MS = 5000;

/** Storage may be full, blocked or stuck. The chat goes on regardless, and says that it isn't saving. */
export async function tryStorage<T>(work: () => Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const stuck = new Promise<never>((_, reject) => {
    timer = setTimeout(reject, PATIENCE_MS);
  });
  try {
    return await Promise.race([work(), stuck]);
  } catch {
    chatStore.setState({ storageFailed: true });
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
