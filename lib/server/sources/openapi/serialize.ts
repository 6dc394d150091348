import { asText, isObject } from '@/lib/core/json/parse-json';
import type { Style } from './document';

export type Pair = [name: string, value: string];

const DELIMITERS: Record<string, string> = { spaceDelimited: '%20', pipeDelimited: '%7C' };

const encode = encodeURIComponent;

/** A list's items, or an object's keys and values in turn, or as `key=value` when exploded. */
function pieces(value: unknown, explode: boolean, escapeText: (text: string) => string): string[] {
  const text = (piece: unknown) => escapeText(asText(piece));
  if (!isObject(value)) return [value].flat().map(text);
  const entries = Object.entries(value).map((entry) => entry.map(text));
  return explode ? entries.map((entry) => entry.join('=')) : entries.flat();
}

export function headerValue(value: unknown, { explode = false }: Style): string {
  return pieces(value, explode, String).join(',');
}

export function pathValue(name: string, value: unknown, { style, explode = false }: Style): string {
  const parts = pieces(value, explode, encode);
  if (style === 'label') return `.${parts.join(explode ? '.' : ',')}`;
  if (style !== 'matrix') return parts.join(',');
  const prefix = explode && isObject(value) ? ';' : `;${encode(name)}=`;
  return prefix + parts.join(explode ? prefix : ',');
}

/** For a query, a cookie or a form, already encoded. `allowReserved` is ignored: it is how text stops being data. */
export function formPairs(name: string, value: unknown, given: Style = {}): Pair[] {
  const { style = 'form', explode = style === 'form' } = given;
  // A form has one way to say "nothing", by which a service such as Stripe clears a field.
  if (holdsNothing(value)) return [[encode(name), '']];
  if (style === 'deepObject' && typeof value === 'object') {
    return Object.entries(Object(value)).flatMap(([key, inner]) =>
      formPairs(`${name}[${key}]`, inner, given),
    );
  }
  if (!explode)
    return [[encode(name), pieces(value, false, encode).join(DELIMITERS[style] ?? ',')]];
  const entries = isObject(value) ? Object.entries(value) : [[name, value] as const];
  return entries.flatMap(([key, inner]) =>
    (holdsNothing(inner) ? [''] : [inner].flat()).map(
      (item): Pair => [encode(key), encode(asText(item))],
    ),
  );
}

export const holdsNothing = (value: unknown) =>
  typeof value === 'object' && Object.keys(value ?? {}).length === 0;

export function joinPairs(pairs: Pair[], separator = '&'): string {
  return pairs.map((pair) => pair.join('=')).join(separator);
}
