import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { isTooBusy } from '@/lib/core/json/is-too-busy';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import { getConfig } from '@/lib/server/config/config';
import { redactReply } from '@/lib/server/config/redact';
import { decodeText } from './decode-text';
import type { TempFile } from './read-stream';
import { SMALL_BYTES } from './read-stream';
import { removeAll } from './temp-folder';

const MAX_RESULT_DEPTH = 32;

/** A service's own text, or JSON of ours that needs no checking. */
export type Source = ({ text: string } | TempFile) & { contentType?: string; isOurs?: boolean };

const BRAND = Symbol.for('infly-chat:unparsed');

/** A result that is too large to parse on the server's thread. A job reads it instead. */
export class Unparsed {
  readonly [BRAND] = true;

  /** Next gives each route its own copy of this class. */
  static [Symbol.hasInstance](value: unknown): boolean {
    return typeof value === 'object' && value !== null && BRAND in value;
  }

  constructor(readonly source: Source) {}

  toJSON() {
    return '(a large result)';
  }
}

export const sizeOf = (source: Source) => ('text' in source ? source.text.length : source.size);

/** A reply's objects and lists are parsed, for the card to lay out. Anything else stays text. */
export function parseSource(
  source: Source,
  secrets: string[],
): { value: unknown; isAsGiven: boolean } {
  const bytes = 'path' in source ? readFileSync(source.path) : Buffer.alloc(0);
  const text = 'text' in source ? source.text : decodeText(bytes, source.contentType);
  if (text === undefined) return { value: { note: NOT_TEXT }, isAsGiven: false };
  if (source.isOurs) return { value: JSON.parse(text), isAsGiven: true };
  const exact = /^\s*[[{]/.test(text) && !isTooBusy(text) ? quoteInexact(text) : '';
  const parsed = parseJson(exact);
  const value = fitToShow(parsed ?? text, text, secrets);
  // The bytes can then go into an event as they are.
  const isOneLine =
    '[{'.includes(String.fromCharCode(bytes[0] ?? 0)) &&
    !bytes.includes('\n') &&
    !bytes.includes('\r');
  return {
    value,
    isAsGiven:
      value === parsed &&
      exact === text &&
      isOneLine &&
      isUtf8(bytes) &&
      !/charset="?(?!utf-8|")/i.test(source.contentType ?? ''),
  };
}

export const NOT_TEXT = 'Not shown: it is binary, or text in an unknown encoding.';

/** A value without credentials, or the text that it was read from if it nests too deep to draw. */
export function fitToShow(
  value: unknown,
  text: string,
  secrets = getConfig().tools.secrets,
): unknown {
  return redactReply(nestsDeeper(value, MAX_RESULT_DEPTH) ? text : value, text, secrets);
}

/** For code that needs the value itself, whatever that costs. */
export function parsed(value: unknown): unknown {
  if (!(value instanceof Unparsed)) return value;
  const { value: whole } = parseSource(value.source, getConfig().tools.secrets);
  discard(value);
  return whole;
}

/** Frees the file of a result that won't be read again. */
export function discard(value: unknown) {
  if (value instanceof Unparsed && 'path' in value.source) removeAll(value.source.path);
}

export function jsonOrText(text: string): unknown {
  const unparsed = new Unparsed({ text });
  return text.length > SMALL_BYTES ? unparsed : parsed(unparsed);
}
