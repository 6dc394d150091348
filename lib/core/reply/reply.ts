import type { Problem } from '@/lib/core/errors/app-error';
import type { Batch, RowStates } from '@/lib/core/protocol/batch';
import type { ProviderMetadata } from '@/lib/core/protocol/chat-request';
import type { HeldData, HeldFile } from '@/lib/core/protocol/held-data';
import type { FieldSchema, ToolProgress, ToolSpec } from '@/lib/core/protocol/tool-spec';
import type { TurnData, Usage } from '@/lib/core/protocol/turn-event';

export type CallState =
  'writing' | 'approval' | 'running' | 'done' | 'failed' | 'denied' | 'stopped';

export interface ProsePart {
  kind: 'text' | 'reasoning';
  step: number;
  text: string;
}

export interface CallPart {
  kind: 'call';
  step: number;
  id: string;
  name: string;
  /** Missing when the model made the tool's name up. */
  spec?: ToolSpec;
  state: CallState;
  /** The arguments as the model wrote them, so far. */
  written: string;
  /** The arguments that the server accepted. */
  input?: unknown;
  /** `input` as JSON, where it differs from what was written: it was repaired or edited. */
  corrected?: string;
  providerMetadata?: ProviderMetadata;
  approvalId?: string;
  /** Why a person is asked, where the tool alone would not have asked. */
  caution?: Pick<Problem, 'message' | 'detail'>;
  /** What its form checks besides the tool's schema. */
  rules?: FieldSchema;
  /** The arguments that a person was asked to approve, before any edit. */
  proposed?: unknown;
  batch?: Batch;
  rows?: RowStates;
  rowsAt?: number;
  /** Set while `rows` is the server's whole word on them. */
  rowsVersion?: string;
  progress?: ToolProgress;
  /** What the tool has asked of the person, and got no answer to. */
  question?: TurnData['question'];
  output?: unknown;
  /** Set if the output became tables or a document. */
  held?: HeldData;
  /** The tools that it loaded for the model. */
  loaded?: string[];
  /** What the model was told. */
  summary?: string;
  problem?: Problem;
  /** When each moment came, in milliseconds from the start of the reply. */
  times: { start: number; written: number; asked?: number; ran?: number; ended?: number };
}

export type Part = ProsePart | CallPart;

export type ReplyStatus =
  'streaming' | 'waiting' | 'done' | 'cut-off' | 'stopped' | 'interrupted' | 'failed';

/** An assistant message as it is shown: its events, folded. */
export interface Reply {
  status: ReplyStatus;
  parts: Part[];
  step: number;
  /** What Retry goes back to. Missing once the step has ended or got as far as a tool. */
  partsBeforeStep?: Part[];
  specs: ToolSpec[];
  model?: string;
  demo?: boolean;
  /** A rehearsal's recording: no model or tool ran for it here. */
  recorded?: TurnData['recorded'];
  usage?: Usage;
  problem?: Problem;
  /** The oldest message that the model saw whole, if older ones were shortened. */
  contextStart?: string;
  /** The person made its call, with no model. */
  isOwn?: boolean;
  /** It ran out of steps or time, and answered from what it had. */
  isUnfinished?: boolean;
  /** The model saw this turn's results shortened, to fit its context. */
  shortened?: boolean;
  /** The files that were given their names in this turn. */
  files?: HeldFile[];
  /** The tool sources that were down. */
  sourcesDown?: string[];
  /** The time of the last event. */
  at: number;
  /** Time spent streaming, which leaves out waiting for a person. */
  durationMs: number;
}

export const EMPTY_REPLY: Reply = {
  status: 'streaming',
  parts: [],
  step: 0,
  specs: [],
  at: 0,
  durationMs: 0,
};

export function callsOf(reply: Reply): CallPart[] {
  return reply.parts.filter((part) => part.kind === 'call');
}

export const hasResults = (reply: Reply) =>
  Boolean(reply.files?.length) || callsOf(reply).some(({ state }) => state === 'done');

export function textOf(reply: Reply): string {
  return reply.parts
    .flatMap((part) => (part.kind === 'text' ? part.text.trim() || [] : []))
    .join('\n\n');
}

/** Older replies didn't record it. The server has the last word either way. */
export const onlyReads = ({ spec, times, batch }: CallPart) =>
  !batch?.id && (spec?.readOnly ?? (spec !== undefined && times.asked === undefined));

/** An approved call that may have run, and whose outcome isn't known. */
export function isInDoubt({
  state,
  approvalId,
  times,
  problem,
  rows = {},
  rowsVersion,
}: CallPart): boolean {
  if (state === 'done' && rowsVersion)
    return Object.values(rows).some((row) => row.state === 'unknown');
  if (state === 'failed') return problem?.mayHaveRun === true;
  return state === 'stopped' && Boolean(approvalId) && times.ran !== undefined;
}

/** Where a call's time went. A phase that hasn't ended isn't listed. */
export function phasesOf({ start, written, asked, ran, ended }: CallPart['times']) {
  const phases = [
    { phase: 'writing', from: start, to: written },
    { phase: 'waiting', from: asked, to: ran ?? ended },
    { phase: 'running', from: ran, to: ended },
  ] as const;
  return phases.flatMap(({ phase, from, to }) =>
    from === undefined || to === undefined ? [] : { phase, from, to },
  );
}
