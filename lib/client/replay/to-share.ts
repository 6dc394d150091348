import type { Problem } from '@/lib/core/errors/app-error';
import type { Batch } from '@/lib/core/protocol/batch';
import { boundValue } from '@/lib/core/protocol/bound-value';
import type { LoggedEvent } from '@/lib/core/protocol/event-log';
import { RECORDED } from '@/lib/core/protocol/limits';
import { nameTables } from '@/lib/core/reply/name-tables';
import { callIdOf } from '@/lib/core/reply/reduce-call';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { type CallPart, callsOf, type Reply } from '@/lib/core/reply/reply';
import { type SharedFacts, sharedFacts } from '@/lib/core/reply/shown-result';
import type { Recording } from './recording';
import { shownSpec } from './shown-spec';

type Untimed<Event = LoggedEvent> = Event extends unknown ? Omit<Event, 'at'> : never;

/**
 * What a link or a file holds. Each event is built anew from the fields named here, and its text
 * is kept only if the finished reply still shows it, because that is what the preview draws.
 * Reasoning may quote the instructions, so it is shared only on request.
 */
export function toShare({ title, turns }: Recording, { reasoning = false } = {}): Recording {
  return {
    title,
    turns: turns.map(({ question, events }) => ({
      question,
      events: shareEvents(events.filter(({ type }) => reasoning || type !== 'reasoning-delta')),
    })),
  };
}

function shareEvents(events: LoggedEvent[]): LoggedEvent[] {
  const reply = foldEvents(events);
  const calls = callsOf(reply);
  return events.flatMap((event) => {
    const id = callIdOf(event);
    const index = calls.findIndex((call) => call.id === id);
    const call = calls[index];
    const shared = call ? ofCall(event, call, `call-${index}`) : ofReply(event, reply);
    return shared ? { ...shared, at: event.at } : [];
  });
}

function ofReply(event: LoggedEvent, reply: Reply): Untimed | undefined {
  const { type } = event;
  switch (type) {
    case 'start':
    case 'start-step':
    case 'finish-step':
    case 'reset-step':
      return { type };
    case 'finish':
      return { type, finishReason: event.finishReason };
    case 'abort':
      return { type, reason: event.reason === 'interrupted' ? event.reason : undefined };
    case 'error':
      return { type, errorText: '' };
    case 'text-delta':
    case 'reasoning-delta':
      return { type, id: '', delta: event.delta, pieces: event.pieces };
    case 'data-turn':
      return { type, data: { id: '', model: reply.model ?? '', demo: event.data.demo } };
    case 'data-recorded':
      return { type, data: { after: event.data.after } };
    case 'data-shortened':
    case 'data-unfinished':
    case 'data-own':
      return { type, data: {} };
    case 'data-sources':
      return event.data.down === reply.sourcesDown
        ? { type, data: { down: event.data.down } }
        : undefined;
    case 'data-usage': {
      const { inputTokens, outputTokens, costCny } = event.data;
      return { type, data: { inputTokens, outputTokens, costCny } };
    }
    case 'data-tool': {
      const calls = callsOf(reply).filter(({ spec }) => spec === event.data);
      return calls.length > 0 ? { type, data: shownSpec(event.data, calls) } : undefined;
    }
    case 'data-problem':
      // Its `detail` is the provider's own text, which may name an account or a key.
      return event.data.problem === reply.problem
        ? { type, data: { problem: ownWords(reply.problem) } }
        : undefined;
    default:
      return undefined;
  }
}

function ofCall(event: LoggedEvent, call: CallPart, toolCallId: string): Untimed | undefined {
  const { type } = event;
  const toolName = call.name;
  switch (type) {
    case 'tool-input-start':
      return { type, toolCallId, toolName };
    case 'tool-input-delta':
      return { type, toolCallId, inputTextDelta: event.inputTextDelta, pieces: event.pieces };
    case 'data-fragments':
      return { type, data: { toolCallId, sizes: event.data.sizes, gaps: event.data.gaps } };
    case 'tool-input-available': {
      // Only the last edit is shown on the card, so earlier ones are not shared.
      const input = event.input === call.proposed ? call.proposed : (call.input ?? {});
      return { type, toolCallId, toolName, input };
    }
    case 'tool-input-error':
      return { type, toolCallId, toolName, input: null, errorText: '' };
    case 'tool-approval-request':
      return { type, toolCallId, approvalId: '' };
    case 'data-caution': {
      const { message, detail } = event.data;
      if (message !== call.caution?.message) return undefined;
      return { type, data: { toolCallId, message: { en: message.en, zh: message.zh }, detail } };
    }
    case 'data-batch':
      return { type, data: { toolCallId, batch: shareBatch(event.data.batch) } };
    case 'data-rows':
      return {
        type,
        data: { toolCallId, rows: event.data.rows, version: event.data.version && 'ended' },
      };
    case 'data-progress':
      return { type, data: { toolCallId, done: event.data.done, total: event.data.total } };
    case 'tool-output-available':
      return call.state === 'done' ? { type, toolCallId, ...shareResult(call) } : undefined;
    case 'tool-output-error':
      return { type, toolCallId, errorText: '' };
    case 'tool-output-denied':
      return { type, toolCallId };
    case 'data-problem': {
      const { problem } = event.data;
      if (call.state !== 'failed' || problem !== call.problem) return undefined;
      return {
        type,
        data: {
          toolCallId,
          problem: { ...ownWords(problem), detail: problem.detail, mayHaveRun: problem.mayHaveRun },
        },
      };
    }
    default:
      return undefined;
  }
}

/** Its id and its tool's schema are no part of what the card shows. */
function shareBatch({ id, tool: { name, title }, ...rows }: Batch): Batch {
  return { ...rows, id: id && RECORDED, tool: { name, title, schema: {} } };
}

/** The start of a large result, with what its card says about the whole. */
function shareResult(call: CallPart) {
  const { value: output, isCut } = boundValue(call.output);
  if (!call.held && !isCut) return { output };
  const { tables = [], documents = [], whole = true } = call.held ?? {};
  const shared: SharedFacts = {
    isCut: isCut || call.held?.isCut || sharedFacts(call)?.isCut === true,
    tables: nameTables(call).map(({ path, name, fullCount, table }) => ({
      path,
      name,
      rowCount: fullCount,
      partial: table.partial,
    })),
  };
  return { output, providerMetadata: { data: { tables, documents, whole, shared } } };
}

function ownWords({ code, message, next }: Problem): Problem {
  return { code, message: { en: message.en, zh: message.zh }, next: { en: next.en, zh: next.zh } };
}
