/** What a credential's name ends in. `key` alone also ends `project key` and `sort key`. */
const CREDENTIAL_NAME =
  /(token|secret|password|passwd|passphrase|authorization|cookie|credentials?|signature|\b(pass|pwd|auth|pat|sig|jwt|bearer|appcode|session( ?id)?)|(^|^x |(api|app|access|secret|private|auth|license|subscription|master|admin|service|signing|encryption) ?)key)$/;
const HINTS_AT_CREDENTIAL = /\b(key|token|secret|password|auth|session)\b/;

/** These name a thing, which results will rightly mention, however random its id looks. */
const PUBLIC_NAME =
  /\b(ids?|name|tenant|org|organization|project|workspace|account|team|user|version|commit|sha|bucket|host|path|file|dir|agent|model|email|(project|space|issue|partition|sort|routing|cache|public) key)$/;

const ISSUED =
  /^(bearer |basic |sk[-_]|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|eyJ|-----BEGIN)\S.{7}/is;
const UUID_OR_HEX = /^([\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{24,})$/i;
const LETTERS_AND_DIGITS = /(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{10}/i;
const SWITCH_OR_PATH = /^(true|false|none|null|(\.{1,2}|~|[a-z]:)[/\\].*|(\/[a-z\d._-]+){2,})$/i;

/** Whether a configured value grants access, rather than being a setting that data may repeat. */
export function isCredential(name: string, value: string): boolean {
  if (value.length < 4 || (SWITCH_OR_PATH.test(value) && !/^\/.*[A-Z].*\d/.test(value)))
    return false;
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
  if (CREDENTIAL_NAME.test(words) || ISSUED.test(value)) return true;
  if (PUBLIC_NAME.test(words)) return false;
  return looksRandom(value) || (HINTS_AT_CREDENTIAL.test(words) && LETTERS_AND_DIGITS.test(value));
}

/** Words and versions seldom switch between digits, small letters and capitals this often. */
function looksRandom(value: string): boolean {
  const pieces = value.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g)?.length ?? 0;
  const switches = pieces - (value.match(/[a-z\d]+/gi)?.length ?? 0);
  const isToken = /^[\w+/=.~-]{16,}$/.test(value);
  return UUID_OR_HEX.test(value) || (isToken && switches >= value.length / 4);
}

/** A short word or number, which is found in ordinary data too. */
export function isEverydayText(secret: string): boolean {
  return /^([A-Za-z][a-z]{0,7}|[A-Z]{1,8}|\d{1,6})$/.test(secret);
}
