import 'server-only';
import { nestsDeeper } from '@/lib/core/json/nests-deeper';
import { parseJson } from '@/lib/core/json/parse-json';
import { quoteInexact } from '@/lib/core/json/quote-inexact';
import { redactReply } from '@/lib/server/config/redact';

const MAX_RESULT_DEPTH = 32;

/** A reply's objects and lists are parsed, for the card to lay out. Anything else stays text. */
export function jsonOrText(text: string): unknown {
  const parsed = /^\s*[[{]/.test(text) ? parseJson(quoteInexact(text)) : undefined;
  return fitToShow(parsed ?? text, text);
}

/** A value without credentials, or the text that it was read from if it nests too deep to draw. */
export function fitToShow(value: unknown, text: string): unknown {
  return redactReply(nestsDeeper(value, MAX_RESULT_DEPTH) ? text : value, text);
}
