import 'server-only';
import { after } from 'next/server';
import { logTurn } from './log-turn';
import { recordUsage } from './record-usage';
import { Journal } from './resume/journal';
import { runTurn } from './run-turn';
import { eventStream } from './running/event-stream';
import { LAST_FRAME } from './running/frames';
import { trackTurn } from './running/running-turns';
import type { Turn } from './running/turn';
import type { TurnPlan } from './running/turn-plan';

/** Starts a turn and answers with its events. Unless it is resumable, it ends with the connection. */
export function serveTurn(turn: Turn, plan: TurnPlan, connection: AbortSignal): Response {
  trackTurn(turn);
  const usage = logTurn(turn, plan);

  const journal = plan.resumable ? new Journal(turn) : undefined;
  const stream = eventStream(connection, () => (journal ? journal.detach() : turn.abort()));
  turn.listen({
    event: (_, frame) => stream.write(frame),
    bytes: stream.write,
    drained: stream.drained,
    end() {
      stream.write(LAST_FRAME);
      stream.close();
    },
  });

  const ran = runTurn(turn, plan).then(() => recordUsage(turn, plan, usage()));
  // Vercel, and a server that is shutting down, wait for this even when the client has gone.
  after(Promise.all([ran, journal?.closed]));
  return stream.response;
}
