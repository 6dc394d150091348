import 'server-only';
import { requestError } from '@/lib/core/errors/request';
import { sharedState } from '@/lib/server/state/shared-state';
import { findRunningTurn } from '../running/running-turns';
import { PULSE_TTL_MS, turnKeys } from './turn-keys';

export async function stopTurn(visitor: string, id: string): Promise<void> {
  const turn = findRunningTurn(visitor, id);
  if (turn) return turn.abort();

  const keys = turnKeys(visitor, id);
  const state = await sharedState();
  // With Redis down the turn can't be found. It isn't resumable then, so the disconnect has already
  // stopped it.
  const [alive] = await state.get(keys.alive).catch(() => []);
  if (!alive) throw requestError('turn-not-found');
  await state.set(keys.stop, 'yes', PULSE_TTL_MS);
}
