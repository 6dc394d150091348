const MAX_LENGTH = 8000;
const MAX_DEPTH = 14;
const DEFINES_MACRO = /\\([gex]?def|(future)?let|(new|renew|provide)command)(?![a-z])/i;

/** A macro can double its argument on every expansion, which no count of expansions contains. */
export function isBoundedTex(tex: string): boolean {
  if (tex.length > MAX_LENGTH || DEFINES_MACRO.test(tex)) return false;
  let depth = 0;
  for (const [sign] of tex.matchAll(/\\.|[{}]/g)) {
    if (sign === '{' && ++depth > MAX_DEPTH) return false;
    if (sign === '}') depth--;
  }
  return true;
}
