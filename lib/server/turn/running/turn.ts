import 'server-only';
import { nanoid } from 'nanoid';
import pLimit from 'p-limit';
import type { AppError } from '@/lib/core/errors/app-error';
import type { TurnChunk, TurnData, TurnEvent } from '@/lib/core/protocol/turn-event';
import { toFrame } from './event-stream';

export interface TurnListener {
  /** `frame` is the event as it goes on the wire. */
  event(event: TurnEvent, frame: string): void;
  end(): void;
  /** Resolves when it has passed on what it was given. */
  drained?(): Promise<void>;
}

/** With the wait for readers, this bounds how many results a turn holds at a time. */
const TOOLS_AT_ONCE = 5;

/** A running turn. It outranks any connection: an HTTP response is only one of its listeners. */
export class Turn {
  readonly #controller = new AbortController();
  readonly #listeners = new Set<TurnListener>();
  readonly #slots = pLimit(TOOLS_AT_ONCE);
  readonly #startedAt = performance.now();

  constructor(
    readonly owner: string,
    readonly id = nanoid(),
  ) {}

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  /** Ends the model's request and any running tools. An `AppError` as the reason is shown. */
  abort(reason?: AppError | 'interrupted') {
    this.#controller.abort(reason);
  }

  listen(listener: TurnListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Starts work that adds to the turn's output, once its readers have caught up. */
  whenRoom<T>(work: () => Promise<T>): Promise<T> {
    return this.#slots(async () => {
      await Promise.all([...this.#listeners].map((listener) => listener.drained?.()));
      this.signal.throwIfAborted();
      return work();
    });
  }

  emit(chunk: TurnChunk) {
    const event = { ...chunk, at: Math.round(performance.now() - this.#startedAt) };
    const frame = toFrame(event);
    for (const listener of this.#listeners) listener.event(event, frame);
  }

  /** Transient, so that a stock client doesn't keep it and upload it again as history. */
  emitData<Name extends keyof TurnData>(name: Name, data: TurnData[Name]) {
    this.emit({ type: `data-${name}`, data, transient: true } as TurnChunk);
  }

  end() {
    for (const listener of this.#listeners) listener.end();
    this.#listeners.clear();
  }
}
