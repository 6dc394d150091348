import { createParser } from 'eventsource-parser';
import { modelError } from '@/lib/core/errors/model';
import { parseJson } from '@/lib/core/json/parse-json';
import { Rejection } from '../http/rejection';
import type { Output } from './output';

export const DONE = Symbol('[DONE]');

/** A bare word, or a comment or `event: ping` that a proxy has wrapped into a data event. */
const HEARTBEAT = /^(|(event: *)?\[?(ping|keep.?alive|heartbeat)\]?|:[^"{}[\]]*)$/i;

/**
 * Cuts a response's text into JSON frames. Its first character tells SSE from a JSON body, as
 * content types are often wrong. Nothing unreadable is skipped: it may have held part of a value.
 */
export class FrameParser {
  private format?: 'events' | 'json';
  private pending = '';
  private ended = false;
  private done = false;

  private readonly events = createParser({
    onEvent: ({ event, data }) => {
      if (this.done) return;
      if (event === 'error') throw new Rejection(data);
      if (event !== 'ping') this.parse(data);
    },
    onError: ({ type, field, value = '', line = '' }) => {
      if (this.done || type !== 'unknown-field') return;
      if (field === 'error') throw new Rejection(value);
      if (/["{}]/.test(line) || line.trim() === '[DONE]') {
        this.output.repaired('loose-framing');
        this.parse(line);
      }
    },
  });

  constructor(
    private readonly output: Output,
    private readonly onFrame: (frame: unknown, isWholeBody: boolean) => void,
  ) {}

  feed(text: string): void {
    this.format ??= detectFormat(text);
    // The SSE parser forgets an unknown field that arrives in pieces, so it gets whole lines.
    const lineEnd =
      this.format === 'events' ? Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r')) + 1 : 0;
    if (lineEnd === 0) {
      this.pending += text;
      return;
    }
    const lines = this.pending + text.slice(0, lineEnd);
    this.pending = text.slice(lineEnd);
    this.events.feed(lines);
  }

  end(): void {
    this.ended = true;
    if (!this.format) throw modelError('response-empty');
    if (this.format === 'json') this.parse(this.pending, true);
    else this.events.feed(`${this.pending}\n\n`);
  }

  private parse(raw: string, isWholeBody = false): void {
    if (this.done) return;
    const data = raw.trim();
    const frame = data === '[DONE]' ? DONE : parseJson(data);
    if (frame !== undefined) {
      this.done = frame === DONE;
      this.onFrame(frame, isWholeBody);
    } else if (data.includes('\n')) {
      this.output.repaired('loose-framing');
      for (const line of data.split('\n')) this.parse(line);
    } else if (!HEARTBEAT.test(data)) {
      throw modelError(this.ended ? 'response-cut' : 'response-corrupt');
    }
  }
}

function detectFormat(text: string): 'events' | 'json' | undefined {
  const first = text.trimStart()[0];
  if (first === '<') throw new Rejection('', undefined, 'wrong-endpoint');
  if (first === undefined) return undefined;
  return first === '{' || first === '[' ? 'json' : 'events';
}
