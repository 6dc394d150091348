import 'server-only';
import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolContext } from '@/lib/tools/tool';

/** How long a call has the server to itself, among those of its conversation. */
const HEAD_START_MS = 150;
const LONGEST_WAIT_MS = 25_000;

export interface OpenCall {
  context: ToolContext;
  isAsking?: boolean;
  /** It ended without the server's reply, so its question may still be there. */
  isAbandoned?: boolean;
  /** A question that may have been its own was declined unseen. */
  missedQuestion?: boolean;
}

/** An older server doesn't say which call it asks about, and an answer must never go to another. */
export class OpenCalls {
  readonly #calls = new Set<OpenCall>();
  /** A question on a call's own HTTP response is read within that call. */
  readonly #within = new AsyncLocalStorage<OpenCall>();
  readonly #turns = new Map<string, Promise<unknown>>();
  #unplaced = 0;

  /** Most tools ask at once, so calls that start one after another can be told apart. */
  async run<T>(call: OpenCall, work: () => Promise<T>): Promise<T> {
    const start = () => {
      this.#calls.add(call);
      return this.#within.run(call, work).finally(() => {
        call.isAbandoned = call.context.signal.aborted;
        this.#calls.delete(call);
      });
    };
    if (!call.context.ask) return start();

    const key = conversationOf(call);
    const started = Promise.resolve(this.#turns.get(key)).then(() => ({ done: start() }));
    const turn: Promise<unknown> = started
      .then(({ done }) => Promise.race([done.catch(() => {}), sleep(HEAD_START_MS)]))
      .then(() => this.#turns.get(key) === turn && this.#turns.delete(key));
    this.#turns.set(key, turn);
    return (await started).done;
  }

  /** The call that a question is about, once the others that it could be about have ended. */
  async findAsker(withdrawn: AbortSignal): Promise<OpenCall | undefined> {
    const own = this.#within.getStore();
    if (own) return this.#calls.has(own) ? own : undefined;

    const open = [...this.#calls];
    const isShared = new Set(open.map(conversationOf)).size > 1;
    const suspects = open.filter((call) => isShared || !call.isAsking);
    const left = () => suspects.filter((call) => this.#calls.has(call));
    const giveUpAt = Date.now() + LONGEST_WAIT_MS;
    this.#unplaced++;
    // Each of the calls that are left may be waiting on a question of its own.
    while (left().length > this.#unplaced && Date.now() < giveUpAt && !withdrawn.aborted) {
      await sleep(20);
    }
    this.#unplaced--;
    const [asker, other] = left();
    const wasAbandoned = withdrawn.aborted || suspects.some(({ isAbandoned }) => isAbandoned);
    if (asker && !other && !wasAbandoned) return Object.assign(asker, { missedQuestion: false });
    for (const call of left()) call.missedQuestion = true;
  }
}

const conversationOf = ({ context }: OpenCall) => `${context.visitor}:${context.conversation}`;
