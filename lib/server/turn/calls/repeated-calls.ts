import type { PastCall } from '@/lib/core/context/history';
import { turnError } from '@/lib/core/errors/turn';

type Call = { name: string; input?: unknown };

const keyOf = ({ name, input }: Call) => JSON.stringify([name, input ?? {}]);

/** Notices a model that asks for the same thing again and again, and gets the same answer. */
export class RepeatedCalls {
  isLooping = false;
  readonly #last = new Map<string, { result: string; times: number }>();

  add(calls: PastCall[]) {
    // A step counts once, and a new table's name is no news.
    for (const [key, call] of new Map(calls.map((one) => [keyOf(one), one]))) {
      const result = call.result.replace(/\b[td]\d+\b/g, '');
      const last = this.#last.get(key);
      this.#last.set(key, { result, times: last?.result === result ? last.times + 1 : 1 });
    }
  }

  check(call: Call) {
    if ((this.#last.get(keyOf(call))?.times ?? 0) < 2) return;
    this.isLooping = true;
    throw turnError('repeated-call');
  }
}
