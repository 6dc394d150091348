import 'server-only';
import { limitError } from '@/lib/core/errors/limit';
import { requestError } from '@/lib/core/errors/request';
import { log } from '@/lib/server/runtime/log';
import { processWide } from '@/lib/server/runtime/process-wide';
import type { Turn } from './turn';

/** Shorter than the 30 seconds that Kubernetes and systemd units commonly allow. */
const DRAIN_MS = 20_000;

const running = processWide('running-turns', () => ({
  turns: new Map<string, Turn>(),
  draining: false,
}));

export function trackTurn(turn: Turn) {
  if (running.draining) throw limitError('shutting-down');
  const key = `${turn.visitor} ${turn.id}`;
  if (running.turns.has(key))
    throw requestError('malformed-request', { detail: 'turnId is in use.' });
  running.turns.set(key, turn);
  turn.listen({ event() {}, end: () => running.turns.delete(key) });
}

export function findRunningTurn(visitor: string, id: string): Turn | undefined {
  return running.turns.get(`${visitor} ${id}`);
}

export function isDraining(): boolean {
  return running.draining;
}

/** Refuses new turns and lets the others finish. Next exits once they have. */
export function drainTurns() {
  running.draining = true;
  log('draining', { turns: running.turns.size });
  setTimeout(() => {
    for (const turn of running.turns.values()) turn.abort(limitError('shutting-down'));
  }, DRAIN_MS).unref();
}
