import type { TurnEvent } from './turn-event';

/**
 * An event as it is kept. A run of deltas is one event with their joined text and the last one's
 * time, so it folds in one step. `pieces` holds each delta's length and the milliseconds since the
 * delta before it, so a replay can take the run apart again.
 */
export type LoggedEvent = TurnEvent & { pieces?: number[] };

type Delta = Extract<LoggedEvent, { type: 'text-delta' | 'reasoning-delta' | 'tool-input-delta' }>;

export function isDelta(event: LoggedEvent | undefined): event is Delta {
  const type = event?.type;
  return type === 'text-delta' || type === 'reasoning-delta' || type === 'tool-input-delta';
}

export function deltaText(event: Delta): string {
  return event.type === 'tool-input-delta' ? event.inputTextDelta : event.delta;
}

export function withDeltaText(event: Delta, text: string): Delta {
  return event.type === 'tool-input-delta'
    ? { ...event, inputTextDelta: text }
    : { ...event, delta: text };
}

const streamOf = (event: Delta) =>
  event.type === 'tool-input-delta' ? event.toolCallId : event.id;

/** Changes `log` in place, which keeps the work per delta constant. */
export function appendEvent(log: LoggedEvent[], event: TurnEvent) {
  const last = log.at(-1);
  const continues =
    isDelta(event) &&
    isDelta(last) &&
    last.type === event.type &&
    streamOf(last) === streamOf(event);
  if (!continues) {
    log.push(event);
    return;
  }
  const pieces = last.pieces ?? [deltaText(last).length, 0];
  pieces.push(deltaText(event).length, event.at - last.at);
  log[log.length - 1] = { ...withDeltaText(event, deltaText(last) + deltaText(event)), pieces };
}
