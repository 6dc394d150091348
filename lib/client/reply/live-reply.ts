import type { ReplyRecord } from '@/lib/client/storage/records';
import { appendEvent } from '@/lib/core/protocol/event-log';
import type { TurnChunk, TurnEvent } from '@/lib/core/protocol/turn-event';
import { foldEvents, reduceReply } from '@/lib/core/reply/reduce-reply';
import type { Reply } from '@/lib/core/reply/reply';

/** One assistant message, as a store of its own, so that a token re-renders nothing else. */
export class LiveReply {
  readonly role = 'assistant';
  /** Set while this tab is receiving the reply. */
  connection?: AbortController;
  /** When this tab last started a turn for it. The fraction tells two tabs apart. */
  askedAt = 0;
  #reply: Reply;
  readonly #listeners = new Set<() => void>();

  constructor(public record: ReplyRecord) {
    this.#reply = foldEvents(record.events);
  }

  get id() {
    return this.record.id;
  }

  get parentId() {
    return this.record.parentId;
  }

  get createdAt() {
    return this.record.createdAt;
  }

  readonly getReply = (): Reply => this.#reply;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** The present, on the clock of this reply's events. */
  now(): number {
    return Math.max(this.#reply.at, Date.now() - this.createdAt);
  }

  append(events: TurnEvent[]) {
    for (const event of events) appendEvent(this.record.events, event);
    this.#show(events.reduce(reduceReply, this.#reply));
  }

  /** Records something that happened in the browser. */
  note(...chunks: TurnChunk[]) {
    const at = this.now();
    this.append(chunks.map((chunk) => ({ ...chunk, at })));
  }

  replace(record: ReplyRecord) {
    this.record = record;
    this.#show(foldEvents(record.events));
  }

  #show(reply: Reply) {
    this.#reply = reply;
    for (const listener of this.#listeners) listener();
  }
}
