import { RECORDED } from '@/lib/core/protocol/limits';
import type { TurnEvent } from '@/lib/core/protocol/turn-event';
import type { CallPart } from './reply';

export function callIdOf(event: TurnEvent): string | undefined {
  if ('toolCallId' in event) return event.toolCallId;
  return 'data' in event && 'toolCallId' in event.data ? event.data.toolCallId : undefined;
}

export function reduceCall(call: CallPart, event: TurnEvent): CallPart {
  const mark = (moment: keyof CallPart['times']) => ({ ...call.times, [moment]: event.at });
  switch (event.type) {
    case 'tool-input-delta':
      return { ...call, written: call.written + event.inputTextDelta, times: mark('written') };
    case 'tool-input-available':
      return {
        ...call,
        state: 'running',
        input: event.input,
        providerMetadata: event.providerMetadata ?? call.providerMetadata,
        problem: undefined,
        rowsVersion: undefined,
        corrected: correction(call.written, event.input),
        times: mark('ran'),
      };
    case 'tool-approval-request':
      return {
        ...call,
        state: 'approval',
        approvalId: event.approvalId,
        proposed: call.proposed ?? call.input,
        summary: undefined,
        times: { asked: event.at, ...call.times, ran: undefined, ended: undefined },
      };
    case 'data-caution':
      return { ...call, caution: { message: event.data.message, detail: event.data.detail } };
    case 'data-batch': {
      const { batch } = event.data;
      return { ...call, batch, approvalId: batch.id === RECORDED ? undefined : batch.id };
    }
    case 'data-rows': {
      const { rows, version } = event.data;
      const known = Object.entries(call.rows ?? {}).filter(
        ([, { state }]) => !version || state !== 'waiting',
      );
      return {
        ...call,
        rows: { ...Object.fromEntries(known), ...rows },
        rowsVersion: version,
        rowsAt: event.at,
      };
    }
    case 'data-rules':
      return { ...call, rules: event.data.rules };
    case 'data-progress':
      return { ...call, progress: event.data };
    case 'data-question':
      return { ...call, question: event.data };
    case 'data-answered':
      return { ...call, question: undefined };
    case 'data-summary':
      return { ...call, summary: event.data.text };
    case 'data-problem':
      return { ...call, problem: event.data.problem };
    case 'tool-output-available':
      return {
        ...call,
        state: 'done',
        problem: undefined,
        output: event.output,
        held: event.providerMetadata?.data as CallPart['held'],
        loaded: event.providerMetadata?.tools?.loaded,
        times: mark('ended'),
      };
    case 'tool-input-error':
      return {
        ...call,
        state: 'failed',
        input: event.input ?? undefined,
        providerMetadata: event.providerMetadata,
        summary: event.errorText,
      };
    case 'tool-output-error':
      return { ...call, state: 'failed', summary: event.errorText, times: mark('ended') };
    case 'tool-output-denied':
      return { ...call, state: 'denied', times: { ...mark('ended'), ran: undefined } };
    default:
      return call;
  }
}

export function stopCall(call: CallPart, at: number): CallPart {
  if (call.state !== 'writing' && call.state !== 'running') return call;
  return { ...call, state: 'stopped', times: { ...call.times, ended: at } };
}

/** Nearly always there is none, and the card keeps what it has already drawn. */
function correction(written: string, input: unknown): string | undefined {
  const accepted = JSON.stringify(input);
  try {
    return JSON.stringify(JSON.parse(written)) === accepted ? undefined : accepted;
  } catch {
    return accepted;
  }
}
