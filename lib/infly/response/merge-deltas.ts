import type { Delta } from './output';

const WINDOW_MS = 16;

/** Joins the deltas of each 16 ms. One that follows a pause goes at once, so nothing feels late. */
export function mergeDeltas(send: (deltas: Delta[]) => void) {
  let pending: Delta[] = [];
  let window: NodeJS.Timeout | undefined;

  function flush() {
    if (pending.length > 0) send(pending);
    pending = [];
  }

  function startWindow() {
    window = pending.length > 0 ? setTimeout(startWindow, WINDOW_MS) : undefined;
    flush();
  }

  return {
    write(next: Delta) {
      const earlier =
        next.type === 'call-delta'
          ? pending.findLast((delta) => delta.type === next.type && delta.id === next.id)
          : pending.at(-1);
      if (earlier?.type === next.type && 'delta' in earlier && 'delta' in next) {
        earlier.delta += next.delta;
      } else {
        pending.push(next);
      }
      if (!window) startWindow();
    },
    close() {
      clearTimeout(window);
      flush();
    },
  };
}
