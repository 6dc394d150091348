import { unescape as decodeUrl } from 'node:querystring';
import type { PastTurn } from '@/lib/core/context/history';

const IN_TEXT = /(?:\b[a-z][a-z\d+.-]{1,15}:\/\/|\bwww\.)[^\s"'<>`]+/gi;
/** URL parsers forgive missing and backward slashes, and tools add a missing scheme. */
const WHOLE = /^((https?|wss?|ftp):|[/\\]{2}[\w[])/i;
const HOST = /^(?:[\p{L}\d_-]+\.)+(?:\p{L}{2,}|\d{1,3})(?=$|[:/?#])/u;
const NAMES_A_PLACE = /ur[il]|host|domain|link|href|site|server|endpoint|webhook|origin/i;

/**
 * Text in a result can tell the model to put private data in an address, which a read-only tool
 * would then visit. An address that the person or a result gave whole can't hold anything new.
 */
export function findUnknownAddress(
  input: unknown,
  history: PastTurn[],
  instructions: string,
  isSealed = (_tool: string) => false,
) {
  const calls = history.flatMap(({ steps }) => steps.flatMap((step) => step.calls));
  const files = history.flatMap(({ attachments }) => attachments?.description ?? []);
  if (calls.length + files.length === 0) return undefined;
  const addresses = addressesIn(input, '');
  if (addresses.length === 0) return undefined;

  // A failure may only be quoting the model's own arguments, and a query can put any text together.
  const results = calls
    .filter(({ failed, name }) => !failed && !isSealed(name))
    .map(({ result }) => result);
  const given = decodeUrl(
    [instructions, ...history.map(({ question }) => question), ...results, ...files].join('\n'),
  );
  return addresses.find((address) => !given.includes(essence(address)));
}

function essence(address: string): string {
  return decodeUrl(address)
    .replace(/^https?:\/\/(www\.)?/i, '')
    .replace(/[/.,;:!?)，。；！？）]{1,4}$/, '');
}

function addressesIn(value: unknown, key: string): string[] {
  if (typeof value === 'object' && value !== null) {
    return Object.entries(value).flatMap(([name, child]) => [
      ...addressesIn(name, ''),
      ...addressesIn(child, Array.isArray(value) ? key : name),
    ]);
  }
  if (typeof value !== 'string') return [];
  const text = value.replace(/[\t\n\r]/g, '').trim();
  const host = text.slice(0, 300).match(HOST)?.[0];
  // A bare name may as well be a file's or a column's, and a path a file's.
  const isBare =
    host && (NAMES_A_PLACE.test(key) || /^(:\d|\S*\?\S*=)/.test(text.slice(host.length, 2000)));
  return WHOLE.test(text) || isBare ? [text] : (value.match(IN_TEXT) ?? []);
}
