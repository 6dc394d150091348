import { expandToFragments } from '@/lib/client/reply/expand-log';
import { deltaText, isDelta, type LoggedEvent } from '@/lib/core/protocol/event-log';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';
import { foldEvents, reduceReply } from '@/lib/core/reply/reduce-reply';
import type { Reply } from '@/lib/core/reply/reply';

const FRAGMENT_MS = 400;
/** Long arguments go faster, so that the view never falls much further behind than this. */
const MOST_BEHIND_MS = 6000;
const LONGEST_OTHER_GAP_MS = 300;

/** A delta counts by its length, which stays true when a call's deltas are recut as its fragments. */
const streamOf = (event: TurnEvent) => (event.type === 'tool-input-delta' ? event.toolCallId : '');
const sizeOf = (event: TurnEvent) => (isDelta(event) ? deltaText(event).length : 1);

/** Follows a growing log, with a pause after each fragment that the model really sent. */
export class SlowMotion {
  shown: Reply;
  readonly #taken = new Map<string, number>();

  constructor(log: LoggedEvent[]) {
    this.shown = foldEvents(log);
    for (const event of log) this.#count(event);
  }

  /** Shows what comes next. Returns how long to leave it there, or 0 once it has caught up. */
  advance(log: LoggedEvent[]): number {
    const waiting = this.#waiting(log);
    const fragments = waiting.filter(streamOf).length;
    for (const [index, event] of waiting.entries()) {
      this.shown = reduceReply(this.shown, event);
      this.#count(event);
      const gap = (waiting[index + 1]?.at ?? event.at) - event.at;
      const writes = event.type === 'tool-input-start' || event.type === 'tool-input-delta';
      const pause = writes
        ? Math.min(FRAGMENT_MS, MOST_BEHIND_MS / fragments)
        : Math.min(gap, LONGEST_OTHER_GAP_MS);
      if (pause > 0) return pause;
    }
    this.shown = foldEvents(log);
    return 0;
  }

  #count(event: TurnEvent) {
    const stream = streamOf(event);
    this.#taken.set(stream, (this.#taken.get(stream) ?? 0) + sizeOf(event));
  }

  #waiting(log: LoggedEvent[]): TurnEvent[] {
    const left = new Map(this.#taken);
    return expandToFragments(log).filter((event) => {
      const before = left.get(streamOf(event)) ?? 0;
      left.set(streamOf(event), before - sizeOf(event));
      return before <= 0;
    });
  }
}
