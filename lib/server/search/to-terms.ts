import { LRUCache } from 'lru-cache';
import { stemmer } from 'stemmer';

const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}';
const RUNS = new RegExp(`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+|\\p{N}+`, 'gu');
/** Between the words of `getUser` and `HTTPServer`, but not inside `URLs`. */
const HUMPS = /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s$)\p{Ll})/u;

const STOP_WORDS = new Set(
  `a about am an and any are as at be been but by can could did do does for from had has have he
  her his how i if in into is it its ll m me my of on or our please re s she should so some such t
  than that the their them then there these they this those to ve was we were what when where
  which while who will with would you your`.split(/\s+/),
);

/** The telling words of a name such as `list_openIssuesOfRepo`, in lower case. */
export function toWords(name: string): string[] {
  return name
    .split(/[^\p{L}\p{M}\p{N}]+/u)
    .flatMap((word) => word.split(HUMPS))
    .map((word) => word.toLowerCase())
    .filter((word) => !STOP_WORDS.has(word));
}

// Words repeat, and stemming is most of the cost of indexing.
const known = new LRUCache<string, string[]>({
  maxSize: 500_000,
  sizeCalculation: (_, word) => word.length,
  // The whole stays beside its parts, so that "github" finds "GitHub".
  memoMethod: (word) =>
    [...new Set([...toWords(word), ...toWords(word.toLowerCase())])].map(stemmer),
});

/** Stems for scripts that space their words; each character and each pair for those that don't. */
export function toTerms(text: string): string[] {
  const terms: string[] = [];
  for (const [run, unspaced] of text.normalize('NFKC').matchAll(RUNS)) {
    if (!unspaced) {
      for (const term of known.memo(run)) terms.push(term);
      continue;
    }
    let previous = '';
    for (const character of run) {
      terms.push(character);
      if (previous) terms.push(previous + character);
      previous = character;
    }
  }
  return terms;
}
