import 'server-only';
import { setTimeout as sleep } from 'node:timers/promises';
import { getConfig } from '@/lib/server/config/config';
import { sharedState } from '@/lib/server/state/shared-state';
import type { State } from '@/lib/server/state/state';
import { LAST_FRAME } from '../running/event-stream';
import type { Turn } from '../running/turn';
import { FRAMES_TTL_MS, PULSE_TTL_MS, TICK_MS, TICKS_PER_PULSE, turnKeys } from './turn-keys';

/** Copies a turn into the shared state, where any instance can follow or stop it. */
export class Journal {
  /** Resolves when there is nothing more to write. */
  readonly closed: Promise<void>;
  readonly #keys;
  #pending = '';
  #ended = false;
  #broken = false;
  /** When the turn last had a reader. Unset while its own connection is open. */
  #lastReadAt?: number;

  constructor(private readonly turn: Turn) {
    this.#keys = turnKeys(turn.owner, turn.id);
    const stopListening = turn.listen({
      event: (_, frame) => {
        this.#pending += frame;
      },
      end: () => {
        this.#pending += LAST_FRAME;
        this.#ended = true;
      },
    });
    // A journal with a gap is worse than none, so after a failure the turn needs its connection.
    this.closed = this.#write().catch(() => {
      stopListening();
      this.#broken = true;
      if (this.#lastReadAt !== undefined) turn.abort('interrupted');
    });
  }

  /** The turn's own connection has gone. */
  detach() {
    this.#lastReadAt = performance.now();
    if (this.#broken) this.turn.abort('interrupted');
  }

  async #write() {
    const state = await sharedState();
    for (let tick = 0; !this.#ended || this.#pending; tick++) {
      if (tick % TICKS_PER_PULSE === 0) await this.#pulse(state);
      const frames = this.#pending;
      this.#pending = '';
      if (frames) await state.append(this.#keys.frames, frames, FRAMES_TTL_MS);
      if (!this.#ended) await sleep(TICK_MS);
    }
  }

  async #pulse(state: State) {
    const detached = this.#lastReadAt !== undefined;
    const [stopped, watched] = await Promise.all([
      state.has(this.#keys.stop),
      detached && state.take(this.#keys.watched),
      state.set(this.#keys.alive, 'yes', PULSE_TTL_MS),
    ]);
    if (stopped) this.turn.abort();
    if (watched) this.#lastReadAt = performance.now();
    const unreadMs = performance.now() - (this.#lastReadAt ?? Number.POSITIVE_INFINITY);
    if (unreadMs > getConfig().RESUME_GRACE_SECONDS * 1000) this.turn.abort('interrupted');
  }
}
