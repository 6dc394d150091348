import { chineseCities, provinces } from '@/lib/tools/weather/places/china';
import { hasHan } from '@/lib/tools/weather/places/names';
import { isKnownLatinCity } from '@/lib/tools/weather/places/read-latin';
import { countries, isRegion } from '@/lib/tools/weather/places/regions';
import { worldCities } from '@/lib/tools/weather/places/world-cities';
import { CHINESE_FILLER, CHINESE_FILLER_PATTERN, ENGLISH_FILLER } from './filler-words';

const MAX_PLACES = 6;

const CHINESE_NAMES = new Set(
  [chineseCities, provinces, worldCities, countries]
    .flatMap((set) => [...set.keys()])
    .filter(hasHan),
);
const CHINESE_JOINERS = ['以及', '还有', '还是', '和', '与', '跟', '及', '比'];
const JOINER = new RegExp(`^(${CHINESE_JOINERS.join('|')}|and|or|vs|versus|[,、&/])$`, 'i');

/** Longest first, so that 呼和浩特 is not cut at 和, nor 成都 at 都. */
const WORDS = [...CHINESE_NAMES, ...CHINESE_FILLER, ...CHINESE_JOINERS].sort(
  (a, b) => b.length - a.length,
);
const TOKEN = new RegExp(
  `${CHINESE_FILLER_PATTERN}|${WORDS.join('|')}|(?:St|Mt)\\.|D\\.C\\.|[\\p{Script=Latin}][\\p{Script=Latin}'’-]*|\\S`,
  'gu',
);
const CHINESE_BREAK = new RegExp(`^(${CHINESE_FILLER_PATTERN}|${CHINESE_FILLER.join('|')})$`);

/** A run of words that are not the stuff of questions, so may be a place. */
interface Phrase {
  text: string;
  known: boolean;
  before: string;
  after: string;
}

/**
 * Finds places by what is left when the words of a question are taken away, so any city will do.
 * Known names and "in …" only settle which leftovers to believe.
 */
export function findPlaces(text: string): string[] {
  const lists: Phrase[][] = [];
  let previous: Phrase | undefined;
  for (const phrase of phrasesOf(text.normalize('NFKC'))) {
    const joined = previous && JOINER.test(previous.after) && JOINER.test(phrase.before);
    if (previous && phrase.before === ',' && joined && isQualifier(phrase.text, previous.text)) {
      Object.assign(previous, { text: `${previous.text}, ${phrase.text}`, after: phrase.after });
      continue;
    }
    // A Chinese comma ends a clause more often than it continues a list.
    const newClause =
      phrase.before === ',' && hasHan(phrase.text) && phrase.known !== previous?.known;
    if (joined && !newClause) lists.at(-1)?.push(phrase);
    else lists.push([phrase]);
    previous = phrase;
  }

  const sure = lists.filter((list) => list.some((phrase) => phrase.known || isProperName(phrase)));
  const chosen =
    sure.length > 0 ? sure : lists.filter((list) => list.some(isPlausible)).slice(0, 1);
  return [...new Set(chosen.flat().map((phrase) => phrase.text))].slice(0, MAX_PLACES);
}

export function isKnownPlace(text: string): boolean {
  return hasHan(text) ? CHINESE_NAMES.has(text.replace(/市$/, '')) : isKnownLatinCity(text);
}

function phrasesOf(text: string): Phrase[] {
  const tokens = text.match(TOKEN) ?? [];
  const phrases: Phrase[] = [];
  let start = 0;
  for (const [index, token] of [...tokens, '?'].entries()) {
    if (isNameWord(token, tokens[index - 1], index > start)) continue;
    const words = tokens.slice(start, index);
    const firstKnown = words.findIndex((word) => CHINESE_NAMES.has(word));
    const name = hasHan(words.join(''))
      ? words.slice(Math.max(0, firstKnown)).join('')
      : words.join(' ').replace(/['’]s$/, '');
    const known = firstKnown >= 0 || (isKnownLatinCity(name) && name !== 'nice');
    const names = isListOfCities(words) ? words : [name].filter(({ length }) => length > 1);
    const before = tokens[start - 1] ?? '';
    phrases.push(...names.map((text) => ({ text, known, before, after: token })));
    start = index + 1;
  }
  return phrases;
}

/** 北京上海广州 is three cities, but 吉林长春 and 北京朝阳 are addresses. */
function isListOfCities(words: string[]): boolean {
  const isCity = (word: string) => chineseCities.get(word)?.name === word || worldCities.has(word);
  return words.length > 1 && words.every(isCity) && words[0] !== '吉林' && words[1] !== '朝阳';
}

function isNameWord(token: string, before: string | undefined, inName: boolean): boolean {
  if (hasHan(token)) return !CHINESE_BREAK.test(token) && !JOINER.test(token);
  if (!/^\p{L}/u.test(token)) return false;
  // Mexico City, and Portland, OR.
  if ((inName && /^city$/i.test(token)) || (before === ',' && /^[A-Z]{2}$/.test(token)))
    return true;
  return !JOINER.test(token) && !ENGLISH_FILLER.has(token.toLowerCase().replace('’', "'"));
}

const isQualifier = (text: string, city: string) =>
  !hasHan(text) &&
  isRegion(text) &&
  !isRegion(city.split(', ')[1] ?? '') &&
  (!isKnownLatinCity(text) || /^(la|d\.?c\.?)$/i.test(text));

const isProperName = ({ text, before }: Phrase) =>
  /^\p{Lu}/u.test(text) && /^(in|for|at|about|and|to|of|is|compare)$/i.test(before);

function isPlausible({ text, before, after }: Phrase): boolean {
  if (hasHan(text)) return text.length <= 16 && !/[a-z]/i.test(text);
  const besideTopic = /^(weather|forecast|temperature|time)$/i;
  return (
    /^(in|for|at|about)$/i.test(before) ||
    besideTopic.test(before) ||
    besideTopic.test(after) ||
    hasHan(after)
  );
}
