import 'server-only';
import { setTimeout as sleep } from 'node:timers/promises';
import { requestError } from '@/lib/core/errors/request';
import { sharedState } from '@/lib/server/state/shared-state';
import type { EventStream } from '../running/event-stream';
import { eventStream } from '../running/event-stream';
import { LAST_FRAME, toFrame } from '../running/frames';
import { findRunningTurn, isDraining } from '../running/running-turns';
import { IDLE_TICK_MS, TICK_MS, TICKS_PER_PULSE, turnKeys } from './turn-keys';

type Keys = ReturnType<typeof turnKeys>;

const WATCHED_TTL_MS = IDLE_TICK_MS;

const INTERRUPTED = toFrame({ type: 'abort', reason: 'interrupted', at: 0 }) + LAST_FRAME;

/** A resumable turn's events after the first `skip`, from whichever instance runs it. */
export async function followTurn(
  visitor: string,
  id: string,
  skip: number,
  connection: AbortSignal,
) {
  const keys = turnKeys(visitor, id);
  const state = await sharedState();
  const found = await Promise.all([state.get(keys.alive), state.itemsFrom(keys.frames, 0)]).then(
    ([[alive], batches]) => alive || batches.length > 0,
    () => false,
  );
  if (!found) throw requestError('turn-not-found');

  const left = new AbortController();
  const stream = eventStream(connection, () => left.abort());
  // While draining, a reader is sent away to another instance, unless the turn is this one's.
  const runsHere = findRunningTurn(visitor, id) !== undefined;
  const goesOn = () => !left.signal.aborted && (runsHere || !isDraining());
  copyFrames(keys, skip, stream, goesOn).then(stream.close, stream.close);
  return stream.response;
}

async function copyFrames(keys: Keys, skip: number, stream: EventStream, goesOn: () => boolean) {
  const state = await sharedState();
  let batchesRead = 0;
  let next = skip;

  for (let tick = 0; goesOn(); tick++) {
    const pulse = tick % TICKS_PER_PULSE === 0;
    if (pulse) await state.set(keys.watched, 'yes', WATCHED_TTL_MS);
    // Asked before reading, so that a turn which ends in between isn't taken for dead.
    const died = pulse && !(await state.get(keys.alive))[0];

    const batches = await state.itemsFrom(keys.frames, batchesRead);
    batchesRead += batches.length;
    for (const batch of batches) {
      const lineEnd = batch.indexOf('\n');
      const first = Number(batch.slice(0, lineEnd));
      // Earlier frames have been evicted, and going on would leave out words unnoticed.
      if (first > next) return stream.write(INTERRUPTED);
      const frames = batch.slice(lineEnd + 1).split(/(?<=\n\n)/);
      for (const [index, frame] of frames.entries()) {
        if (frame === LAST_FRAME) return stream.write(frame);
        if (first + index < next) continue;
        stream.write(frame);
        next++;
      }
    }
    await stream.drained();
    if (died) return stream.write(INTERRUPTED);
    await sleep(TICK_MS);
  }
}
