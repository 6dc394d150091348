import type { Delta } from './output';

const WINDOW_MS = 40;
const PAUSE_MS = 8;

/**
 * Joins the deltas of each 40 ms. A pause ends the window and the next delta goes at once, so a
 * stream of up to about 100 a second is neither joined nor delayed.
 */
export function mergeDeltas(send: (deltas: Delta[]) => void) {
  let pending: Delta[] = [];
  let timers: { window: NodeJS.Timeout; pause: NodeJS.Timeout } | undefined;

  function flush() {
    if (pending.length > 0) send(pending);
    pending = [];
  }

  function close() {
    clearInterval(timers?.window);
    clearTimeout(timers?.pause);
    timers = undefined;
    flush();
  }

  return {
    write(next: Delta) {
      const earlier =
        next.type === 'call'
          ? pending.findLast((delta) => delta.type === 'call' && delta.index === next.index)
          : pending.at(-1);
      if (earlier?.type === next.type) {
        earlier.delta += next.delta;
      } else {
        pending.push(next);
      }
      if (timers) return void timers.pause.refresh();
      timers = { window: setInterval(flush, WINDOW_MS), pause: setTimeout(close, PAUSE_MS) };
      flush();
    },
    close,
  };
}
