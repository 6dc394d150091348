import type { PastTurn } from '@/lib/core/context/history';
import type { OwnCall } from '@/lib/core/protocol/chat-request';
import type { HeldFile } from '@/lib/core/protocol/held-data';
import type { ReportRun } from '@/lib/core/report/report';
import type { Decisions } from '@/lib/server/approvals/read-decisions';
import type { Model } from '@/lib/server/models/catalogue';
import type { RunnerSetup } from '@/lib/server/runner/setup';

/** All that is settled before the model is called. */
export interface TurnPlan {
  readonly setup: RunnerSetup & { history: PastTurn[] };
  readonly model: Model;
  readonly instructions: string;
  readonly temperature?: number;
  /** The names of the sources that are down. */
  readonly down: string[];
  /** The files that get their names in this turn. */
  readonly files: HeldFile[];
  /** The room that history and the tools' definitions share. */
  readonly room: number;
  readonly decisions: Decisions;
  /** The person's own call or their report, which is all that the turn does. */
  readonly own?: OwnCall | ReportRun;
  /** The model is asked once, and may call nothing. */
  readonly answersOnly?: boolean;
  /** Whether the turn goes on after its client disconnects. */
  readonly resumable: boolean;
  /** Each upstream request is sent to the browser too. */
  readonly inspect: boolean;
}
