import type { TempFile } from '@/lib/server/bytes/read-stream';
import type { Outlet } from '@/lib/server/runner/setup';
import { LongFrame, toByteFrames } from './frames';
import 'server-only';
import { nanoid } from 'nanoid';
import pLimit from 'p-limit';
import type { AppError } from '@/lib/core/errors/app-error';
import type { TurnChunk, TurnData, TurnEvent } from '@/lib/core/protocol/turn-event';
import { toFrame } from './frames';

export interface TurnListener {
  /** `frame` is the event as it goes on the wire. */
  event(event: TurnEvent, frame: string | LongFrame): void;
  /** A stored object's bytes, which are no event: they are neither counted nor kept for resuming. */
  bytes?(frames: AsyncIterable<string>): void;
  end(): void;
  /** Resolves when it has passed on what it was given. */
  drained?(): Promise<void>;
}

/** With the wait for readers, this bounds how many results a turn holds at a time. */
const TOOLS_AT_ONCE = 5;

/** As base64, this leaves room for the events within the 4.5 MB of a response on Vercel. */
const MAX_BYTES_ON_VERCEL = 3_100_000;

/** A running turn. It can outlive its HTTP response, which is only one of its listeners. */
export class Turn implements Outlet {
  #bytesLeft = process.env.VERCEL ? MAX_BYTES_ON_VERCEL : Infinity;
  readonly #sent = new Set<string>();
  readonly #controller = new AbortController();
  readonly #listeners = new Set<TurnListener>();
  readonly #slots = pLimit(TOOLS_AT_ONCE);
  readonly #startedAt = performance.now();

  constructor(
    readonly visitor: string,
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

  whenRoom<T>(work: () => Promise<T>): Promise<T> {
    return this.#slots(async () => {
      await Promise.all([...this.#listeners].map((listener) => listener.drained?.()));
      this.signal.throwIfAborted();
      return work();
    });
  }

  emitBytes(key: string, file: TempFile) {
    if (file.size > this.#bytesLeft || this.#sent.has(key)) return;
    this.#bytesLeft -= file.size;
    this.#sent.add(key);
    for (const listener of this.#listeners) listener.bytes?.(toByteFrames(key, file));
  }

  emit(chunk: TurnChunk, output?: TempFile) {
    const event = { ...chunk, at: Math.round(performance.now() - this.#startedAt) };
    const frame = output ? new LongFrame(event, output) : toFrame(event);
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
