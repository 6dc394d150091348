/** A double holds any 15 digits, unless the exponent is extreme. */
const AT_RISK =
  /(?<![\w."+-])-?(?:[\d.]{16,}(?:[eE][+-]?\d+)?|[\d.]+[eE][+-]?\d{3,})(?![\d.]|\s*:)/g;
/** Spelled out, these rule out most text five times as fast. */
const SIGNS_OF_RISK = [new RegExp(`(?:^|[^"\\d.])${'[\\d.]'.repeat(16)}`), /[eE][+-]?\d\d\d/];
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;

const QUOTE = 34;
const BACKSLASH = 92;

/** JSON text in which each number that parsing would round has become a string of its digits. */
export function quoteInexact(json: string, onlyIntegers = false): string {
  if (!SIGNS_OF_RISK.some((sign) => sign.test(json))) return json;
  let at = 0;
  let inString = false;
  function isInString(position: number) {
    for (; at < position; at++) {
      const code = json.charCodeAt(at);
      if (code === BACKSLASH) at++;
      else if (code === QUOTE) inString = !inString;
    }
    return inString;
  }

  let quoted = '';
  let copied = 0;
  for (const { 0: token, index } of json.matchAll(AT_RISK)) {
    if (onlyIntegers && /[.e]/i.test(token)) continue;
    if (isExactNumber(token) || !JSON_NUMBER.test(token) || isInString(index)) continue;
    quoted += `${json.slice(copied, index)}"${token}"`;
    copied = index + token.length;
  }
  return quoted + json.slice(copied);
}

/** Whether a double holds these digits. A long integer may be an id, so it counts only `asFloat`. */
export function isExactNumber(token: string, asFloat = false): boolean {
  const number = Number(token);
  if (!asFloat && /^-?\d+$/.test(token)) return Number.isSafeInteger(number);
  const written = String(number);
  return written === token || (Number.isFinite(number) && digitsOf(written) === digitsOf(token));
}

/** From the first digit that counts to the last. */
const digitsOf = (number: string) =>
  number.replace(/e.*|[-.]/gi, '').match(/[1-9](\d*[1-9])?/)?.[0];
