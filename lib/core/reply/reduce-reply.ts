import type { TurnEvent, Usage } from '@/lib/core/protocol/turn-event';
import { callIdOf, reduceCall, stopCall } from './reduce-call';
import {
  type CallPart,
  callsOf,
  EMPTY_REPLY,
  type Part,
  type ProsePart,
  type Reply,
  type ReplyStatus,
} from './reply';

/** Pure, so the live view, a stored message and a replay at any moment are all the same fold. */
export function reduceReply(reply: Reply, event: TurnEvent): Reply {
  const at = Math.max(reply.at, event.at);
  const durationMs = reply.durationMs + (reply.status === 'streaming' ? at - reply.at : 0);
  return { ...reply, ...changes(reply, event), at, durationMs };
}

export function foldEvents(events: readonly TurnEvent[]): Reply {
  return events.reduce(reduceReply, EMPTY_REPLY);
}

function changes(reply: Reply, event: TurnEvent): Partial<Reply> {
  switch (event.type) {
    case 'start':
      return {
        status: 'streaming',
        problem: undefined,
        isUnfinished: undefined,
        parts: reply.isUnfinished ? appendProse(reply, 'text', '\n\n') : reply.parts,
      };
    case 'data-own':
      return { isOwn: true };
    case 'data-unfinished':
      return { isUnfinished: true };
    case 'data-turn':
      return { model: event.data.model, demo: event.data.demo };
    case 'data-recorded':
      return { recorded: event.data };
    case 'data-context':
      return { contextStart: event.data.firstMessageId };
    case 'data-files':
      return { files: [...(reply.files ?? []), ...event.data.files] };
    case 'data-shortened':
      return { shortened: true };
    case 'data-sources':
      return { sourcesDown: event.data.down };
    case 'start-step':
      return { step: reply.step + 1, partsBeforeStep: reply.parts };
    case 'finish-step':
      return { partsBeforeStep: undefined };
    case 'reset-step':
      return { parts: reply.partsBeforeStep ?? reply.parts };
    case 'text-delta':
      return { parts: appendProse(reply, 'text', event.delta) };
    case 'reasoning-delta':
      return { parts: appendProse(reply, 'reasoning', event.delta) };
    case 'data-tool':
      return { specs: [...reply.specs, event.data] };
    case 'tool-input-start':
      return { parts: [...reply.parts, startCall(reply, event)] };
    case 'tool-input-available':
      return { parts: updateCall(reply.parts, event), partsBeforeStep: undefined };
    case 'data-usage':
      return { usage: addUsage(reply.usage, event.data) };
    case 'data-problem':
      return event.data.toolCallId
        ? { parts: updateCall(reply.parts, event) }
        : { problem: event.data.problem };
    case 'finish':
      return end(reply, finishedStatus(reply, event.finishReason), event.at);
    case 'abort':
      return end(reply, event.reason === 'interrupted' ? 'interrupted' : 'stopped', event.at);
    case 'error':
      return end(reply, 'failed', event.at);
    default:
      return { parts: updateCall(reply.parts, event) };
  }
}

/** Text joins that of an earlier step which made no call, so Continue carries on inside a code block. */
function appendProse({ parts, step }: Reply, kind: ProsePart['kind'], delta: string): Part[] {
  const last = parts.at(-1);
  const stepEnded =
    last?.step !== step && parts.some((part) => part.kind === 'call' && part.step === last?.step);
  if (last?.kind === kind && !stepEnded)
    return parts.with(-1, { ...last, text: last.text + delta });
  return delta.trim() ? [...parts, { kind, step, text: delta }] : parts;
}

function startCall(reply: Reply, event: TurnEvent & { type: 'tool-input-start' }): CallPart {
  return {
    kind: 'call',
    step: reply.step,
    id: event.toolCallId,
    name: event.toolName,
    spec: reply.specs.findLast(({ name }) => name === event.toolName),
    state: 'writing',
    written: '',
    times: { start: event.at, written: event.at },
  };
}

function updateCall(parts: Part[], event: TurnEvent): Part[] {
  const id = callIdOf(event);
  const index = parts.findLastIndex((part) => part.kind === 'call' && part.id === id);
  const call = parts[index];
  return call?.kind === 'call' ? parts.with(index, reduceCall(call, event)) : parts;
}

function addUsage(sum: Usage | undefined, step: Usage): Usage {
  return {
    inputTokens: (sum?.inputTokens ?? 0) + step.inputTokens,
    outputTokens: (sum?.outputTokens ?? 0) + step.outputTokens,
    costCny: addCosts(sum ? sum.costCny : 0, step.costCny),
  };
}

/** A sum is unknown if any part of it is. */
export function addCosts(a: number | undefined, b: number | undefined): number | undefined {
  return a === undefined || b === undefined ? undefined : a + b;
}

function finishedStatus(reply: Reply, reason?: string): ReplyStatus {
  if (callsOf(reply).some(({ state }) => state === 'approval')) return 'waiting';
  return reason === 'length' || reply.isUnfinished ? 'cut-off' : 'done';
}

function end(reply: Reply, status: ReplyStatus, at: number): Partial<Reply> {
  const parts = reply.parts.map((part) => (part.kind === 'call' ? stopCall(part, at) : part));
  return { status, parts };
}
