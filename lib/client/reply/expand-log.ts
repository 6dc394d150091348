import { deltaText, isDelta, type LoggedEvent, withDeltaText } from '@/lib/core/protocol/event-log';
import type { Fragments, TurnEvent } from '@/lib/core/protocol/turn-event';

type Delta = Parameters<typeof deltaText>[0];

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** A log may come from anyone, so a cut is used only if it really is one of this text. */
function cuts({ sizes, gaps }: Fragments, text: string): boolean {
  return (
    sizes.length === gaps.length &&
    sizes.every((size) => Number.isInteger(size) && size > 0) &&
    sum(sizes) === text.length
  );
}

function cut(delta: Delta, { sizes, gaps }: Fragments, from: number, to: number): TurnEvent[] {
  const text = deltaText(delta);
  let end = 0;
  let at = from;
  return sizes.map((size, index) => {
    end += size;
    at += gaps[index] ?? 0;
    return { ...withDeltaText(delta, text.slice(end - size, end)), at: Math.min(at, to) };
  });
}

/** The events as they reached the browser. As the log grows, this only grows at its end. */
export function expandLog(log: LoggedEvent[]): TurnEvent[] {
  return log.flatMap(({ pieces = [], ...event }) => {
    if (!isDelta(event)) return event;
    const sizes = pieces.filter((_, index) => index % 2 === 0);
    const gaps = pieces.filter((_, index) => index % 2 === 1);
    if (pieces.length === 0 || !cuts({ sizes, gaps }, deltaText(event))) return event;
    return cut(event, { sizes, gaps }, event.at - sum(gaps), event.at);
  });
}

/** The same, with each call's arguments in the fragments that the model's server sent. */
export function expandToFragments(log: LoggedEvent[]): TurnEvent[] {
  const events = expandLog(log);
  const deltasByCall = new Map<string, Delta[]>();
  const replaced = new Map<TurnEvent, TurnEvent[]>();

  for (const event of events) {
    if (event.type === 'tool-input-delta') {
      const deltas = deltasByCall.get(event.toolCallId) ?? [];
      deltasByCall.set(event.toolCallId, deltas);
      deltas.push(event);
    } else if (event.type === 'data-fragments') {
      const deltas = deltasByCall.get(event.data.toolCallId) ?? [];
      deltasByCall.delete(event.data.toolCallId);
      const [first, last] = [deltas[0], deltas.at(-1)];
      const text = deltas.map(deltaText).join('');
      if (!first || !last || !cuts(event.data, text)) continue;
      for (const delta of deltas) replaced.set(delta, []);
      replaced.set(first, cut(withDeltaText(first, text), event.data, first.at, last.at));
    }
  }
  return events.flatMap((event) => replaced.get(event) ?? event).sort((a, b) => a.at - b.at);
}
