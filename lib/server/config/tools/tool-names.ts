import { createHash } from 'node:crypto';

const MAX_NAME_LENGTH = 64;
const MAX_PREFIX_LENGTH = 32;

const hash = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 6);

/** What a function name allows. A hash stands in for letters that it doesn't, such as Chinese. */
function asciiName(text: string): string {
  if (/^[\w-]+$/.test(text)) return text;
  const words = text.match(/[\w-]+/g) ?? [];
  const lostLetters = words.length === 0 || /[^\x20-\x7e]/.test(text);
  return (lostLetters ? [...words, hash(text)] : words).join('_');
}

export function sourcePrefix(source: string): string {
  return asciiName(source)
    .replace(/^(?![a-z_])/i, '_')
    .slice(0, MAX_PREFIX_LENGTH);
}

interface Neighbours {
  builtInNames: string[];
  sourceNames: string[];
}

/**
 * Returns a function that gives each of a source's tools a valid, unique name. A name never
 * depends on which other sources are up, because a waiting approval finds its tool by it.
 */
export function toolNamer(
  source: string,
  ids: string[],
  { builtInNames, sourceNames }: Neighbours,
) {
  const prefix = `${sourcePrefix(source)}_`;
  const longerPrefixes = sourceNames
    .map((name) => `${sourcePrefix(name)}_`)
    .filter((other) => other.length > prefix.length);
  const plain = (id: string) => prefix + asciiName(id);
  const uses = new Map<string, number>();
  for (const name of [...builtInNames, ...ids.map(plain)])
    uses.set(name, (uses.get(name) ?? 0) + 1);

  return (id: string): string => {
    const name = plain(id);
    const isFree = uses.get(name) === 1 && !longerPrefixes.some((other) => name.startsWith(other));
    if (isFree && name.length <= MAX_NAME_LENGTH) return name;
    return `${name.slice(0, MAX_NAME_LENGTH - 7)}_${hash(JSON.stringify([source, id]))}`;
  };
}
