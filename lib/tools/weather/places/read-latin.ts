import { chineseCities } from './china';
import type { Interpretation } from './interpretation';
import { foldName } from './names';
import { countries, isRegion } from './regions';
import { worldCities } from './world-cities';

const NICKNAMES = new Map([
  ['nyc', 'New York'],
  ['la', 'Los Angeles'],
  ['sf', 'San Francisco'],
  ['dc', 'Washington'],
  ['hk', 'Hong Kong'],
  ['peking', 'Beijing'],
  ['saigon', 'Ho Chi Minh City'],
]);
const STREET = /^(\w+ )?(road|rd|street|st|avenue|ave|lu)\b/i;
/** New London is not in London. */
const PART_OF_NAME =
  /(^| )(new|old|little|san|santa|st|saint|port|fort|lake|mount|east|west|north|south)$/i;

const knownSpellings = [
  ...[...chineseCities.values()].map((city) => [city.latin]),
  ...[...worldCities.values()].map((city) => city.spellings),
];
const knownCities = new Map(
  knownSpellings.flatMap((spellings) => spellings.map((name) => [foldName(name), spellings])),
);

const mainlandCities = new Set([...chineseCities.values()].map(({ latin }) => foldName(latin)));

export const isKnownLatinCity = (name: string) =>
  knownCities.has(foldName(name)) || NICKNAMES.has(foldName(name));

/** Addresses run from small to large, with or without commas: "Xuhui, Shanghai", "Paris France". */
export function readLatin(location: string): Interpretation[] {
  const parts = location
    .split(/[,;()/]/)
    .map((part) => part.replace(/\b\d[\w-]*/g, '').trim())
    .filter((part) => /\p{L}/u.test(part));
  const [first = '', ...rest] = parts;
  if (!first) return [];
  // Luxembourg is also a city, but "California" does not mean a village of that name.
  if (rest.length === 0 && !isCityName(first) && !isKnownLatinCity(first)) {
    return [guess(first, countries.has(foldName(first)) ? [first] : [], false)];
  }

  const enclosing = rest.flatMap((part, index) =>
    isCityName(part) ? [guess(part, regionsOf(rest.slice(index + 1)))] : [],
  );
  const reversed = isRegion(first) && rest[0] ? [guess(rest[0], [first], false)] : [];
  // "Shanghai, Xuhui" may drop its second part. "Paris, Narnia" may not.
  const leading = mainlandCities.has(foldName(first)) && !rest.some(isRegion);
  return [
    { ...named(first, rest), loose: true },
    ...(rest.length > 1 ? [{ ...named(first, regionsOf(rest)), citiesOnly: true }] : []).filter(
      (reading) => reading.within.length > 0,
    ),
    ...reversed,
    ...(leading ? [guess(first, [])] : []),
    ...enclosing,
    ...readWords(first.split(/\s+/), rest),
  ];
}

/** Splits the words in two, every way: one side is the city, the other its region or a detail. */
function readWords(words: string[], within: string[]): Interpretation[] {
  const splits = words
    .slice(1)
    .map((_, index) => [words.slice(0, -index - 1), words.slice(-index - 1)])
    .map((sides) => sides.map((side) => side.join(' ')) as [string, string]);
  const placed = splits.find(([, tail]) => isRegion(tail) && !isCityName(tail));
  if (placed) return readLatin([...placed, ...within].join(','));

  const guesses = splits.flatMap(([head, tail]) => [
    ...(isRegion(tail) ? [named(head, [tail, ...within])] : []),
    ...(isCityName(head) && !STREET.test(tail) && !PART_OF_NAME.test(head)
      ? [guess(head, within)]
      : []),
    ...(isCityName(tail) && !PART_OF_NAME.test(head)
      ? [isRegion(head) ? guess(tail, [head, ...within], false) : guess(tail, within)]
      : []),
  ]);
  const promise = ({ queries, citiesOnly }: Interpretation) =>
    citiesOnly ? Number(isKnownLatinCity(queries[0]?.name ?? '')) : 2;
  return guesses.toSorted((a, b) => promise(b) - promise(a));
}

const isCityName = (text: string) =>
  !isRegion(text) || (isKnownLatinCity(text) && !/^(washington|la|dc)$/i.test(text));
const regionsOf = (parts: string[]) => parts.filter(isRegion);

function guess(name: string, within: string[], approximate = true): Interpretation {
  return { ...named(name, within), citiesOnly: true, approximate };
}

function named(written: string, within: string[]): Interpretation {
  const name = NICKNAMES.get(foldName(written)) ?? written;
  const known = knownCities.get(foldName(name)) ?? [];
  const spellings = [name, ...known, name.replace(/^st\.? /i, 'Saint ')].flatMap((spelling) => [
    spelling,
    spelling.replace("'", '’'),
  ]);
  return { queries: spellings.map((spelling) => ({ name: spelling, language: 'en' })), within };
}
