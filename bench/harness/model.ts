import { setTimeout } from 'node:timers/promises';
import type { Content } from './content';

/** What the benchmark uses of a request to the local model server. */
export interface Exchange {
  body: { messages: { role: string; content: string }[]; tools?: { function: { name: string } }[] };
  closed: boolean;
  text(delta: string): Exchange;
  startCall(name: string): Exchange;
  fragment(delta: string): Exchange;
  call(name: string, input: object): Exchange;
  finish(): void;
  cut(): void;
}

/** Starts a response of the given kind, and returns the function that writes its deltas. */
export function writerFor(exchange: Exchange, kind: Content['kind']): (delta: string) => void {
  if (kind === 'answer') return (delta) => exchange.text(delta);
  // The card shows keys that a schema lacks, so any tool without a live view of its own will do.
  exchange.startCall('get_time');
  return (delta) => exchange.fragment(delta);
}

/** Keeps to the rate on average: deltas that a late timer missed are written together. */
export async function pace(deltas: string[], perSecond: number, write: (delta: string) => void) {
  const start = performance.now();
  for (const [index, delta] of deltas.entries()) {
    const wait = start + (index * 1000) / perSecond - performance.now();
    if (wait > 0) await setTimeout(wait);
    write(delta);
  }
}
