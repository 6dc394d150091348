import { expandToFragments } from '@/lib/client/reply/expand-log';
import type { LoggedEvent } from '@/lib/core/protocol/event-log';
import type { TurnData, Usage } from '@/lib/core/protocol/turn-event';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { type CallPart, callsOf, phasesOf } from '@/lib/core/reply/reply';

export interface Span {
  phase: 'model' | 'stalled' | 'reasoning' | 'writing' | 'waiting' | 'running' | 'answering';
  tool?: string;
  from: number;
  to: number;
}

export interface InspectedCall {
  call: CallPart;
  /** When each fragment came, and how much of the arguments had been written with it. */
  fragments: { at: number; end: number }[];
}

export interface Step {
  spans: Span[];
  /** More than one if the request was retried or sent in another shape. */
  requests: (TurnData['request'] & { at: number })[];
  calls: InspectedCall[];
  repairs: string[];
  usage?: Usage;
}

/** A silence in the middle of a response that a person would notice. */
const STALL_MS = 1000;
const IS_OUTPUT = /-delta$|^tool-input-start$/;
const ENDS_RESPONSE = /^(data-usage|tool-input-(available|error)|finish-step|error|abort)$/;

/** A reply's events, as one entry for each response of the model. */
export function readSteps(log: LoggedEvent[]): Step[] {
  const calls = new Map(
    callsOf(foldEvents(log)).map((call): [string, InspectedCall] => [
      call.id,
      { call, fragments: [] },
    ]),
  );
  const steps: Step[] = [];
  let awaited: Span | undefined;
  let lastOutputAt: number | undefined;

  for (const event of expandToFragments(log)) {
    const { type, at } = event;
    if (awaited) awaited.to = at;
    const isHeard = IS_OUTPUT.test(type) || ENDS_RESPONSE.test(type);
    if (isHeard) awaited = undefined;
    if (type === 'start-step') {
      awaited = { phase: 'model', from: at, to: at };
      steps.push({ spans: [awaited], requests: [], calls: [], repairs: [] });
    }

    const step = steps.at(-1);
    const inspected = 'toolCallId' in event ? calls.get(event.toolCallId) : undefined;
    if (!step) continue;
    if (isHeard) {
      if (lastOutputAt !== undefined && at - lastOutputAt >= STALL_MS)
        step.spans.push({ phase: 'stalled', from: lastOutputAt, to: at });
      lastOutputAt = IS_OUTPUT.test(type) ? at : undefined;
    }
    if (type === 'data-request') step.requests.push({ ...event.data, at });
    else if (type === 'data-repairs') step.repairs.push(...event.data.names);
    else if (type === 'data-usage') step.usage = event.data;
    else if (type === 'text-delta') extend(step.spans, 'answering', at);
    else if (type === 'reasoning-delta') extend(step.spans, 'reasoning', at);
    else if (type === 'tool-input-start' && inspected) {
      const { name: tool, times } = inspected.call;
      step.calls.push(inspected);
      step.spans.push(...phasesOf(times).map((phase) => ({ ...phase, tool })));
    } else if (type === 'tool-input-delta' && inspected) {
      const end = (inspected.fragments.at(-1)?.end ?? 0) + event.inputTextDelta.length;
      inspected.fragments.push({ at, end });
    }
  }
  for (const { spans } of steps) spans.sort((a, b) => a.from - b.from);
  return steps;
}

function extend(spans: Span[], phase: Span['phase'], at: number) {
  const last = spans.at(-1);
  if (last?.phase === phase) last.to = at;
  else spans.push({ phase, from: at, to: at });
}
