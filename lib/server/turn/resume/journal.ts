import 'server-only';
import { setTimeout as sleep } from 'node:timers/promises';
import { getConfig } from '@/lib/server/config/config';
import { sharedState } from '@/lib/server/state/shared-state';
import type { State } from '@/lib/server/state/state';
import { LAST_FRAME } from '../running/frames';
import type { Turn } from '../running/turn';
import {
  FRAMES_TTL_MS,
  IDLE_TICK_MS,
  PULSE_TTL_MS,
  TICK_MS,
  TICKS_PER_PULSE,
  turnKeys,
} from './turn-keys';

/** A longer turn can't be resumed, so that one turn doesn't fill the shared state. */
const MAX_CHARACTERS = 8_000_000;

/** Copies a turn into the shared state, where any instance can follow or stop it. */
export class Journal {
  /** Resolves when there is nothing more to write. */
  readonly closed: Promise<void>;
  readonly #keys;
  #pending: string[] = [];
  #written = 0;
  #characters = 0;
  #watched = false;
  readonly #idle = new AbortController();
  #ended = false;
  #broken = false;
  /** When the turn last had a reader. Unset while its own connection is open. */
  #lastReadAt?: number;

  constructor(private readonly turn: Turn) {
    this.#keys = turnKeys(turn.visitor, turn.id);
    const stopListening = turn.listen({
      event: (_, frame) => {
        this.#characters += frame.length;
        if (this.#characters <= MAX_CHARACTERS) this.#pending.push(String(frame));
      },
      end: () => {
        this.#pending.push(LAST_FRAME);
        this.#ended = true;
        this.#idle.abort();
      },
    });
    // After a failed write the journal has a gap. It is given up, and the turn then ends if its
    // connection does.
    this.closed = this.#write().catch(() => {
      stopListening();
      this.#broken = true;
      this.#pending = [];
      if (this.#lastReadAt !== undefined) turn.abort('interrupted');
    });
  }

  /** Called when the client that started the turn disconnects. */
  detach() {
    this.#lastReadAt = performance.now();
    this.#idle.abort();
    if (this.#broken) this.turn.abort('interrupted');
  }

  async #write() {
    const state = await sharedState();
    for (let tick = 0; !this.#ended || this.#pending.length > 0; tick++) {
      const idle = !this.#watched && !this.#idle.signal.aborted;
      if (idle || tick % TICKS_PER_PULSE === 0) await this.#pulse(state);
      if (this.#characters > MAX_CHARACTERS) throw new RangeError('The turn is too long to keep');
      const frames = this.#pending.splice(0);
      const batch = `${this.#written}\n${frames.join('')}`;
      this.#written += frames.length;
      if (frames.length > 0) await state.append(this.#keys.frames, batch, FRAMES_TTL_MS);
      if (this.#ended) continue;
      if (idle && !this.#watched) await sleep(IDLE_TICK_MS, undefined, this.#idle).catch(() => {});
      else await sleep(TICK_MS);
    }
  }

  async #pulse(state: State) {
    const [[stopped, watched]] = await Promise.all([
      state.get(this.#keys.stop, this.#keys.watched),
      state.set(this.#keys.alive, 'yes', PULSE_TTL_MS),
    ]);
    if (stopped) this.turn.abort();
    this.#watched = watched !== undefined;
    if (watched && this.#lastReadAt !== undefined) this.#lastReadAt = performance.now();
    const unreadMs = performance.now() - (this.#lastReadAt ?? Number.POSITIVE_INFINITY);
    if (unreadMs > getConfig().RESUME_GRACE_SECONDS * 1000) this.turn.abort('interrupted');
  }
}
