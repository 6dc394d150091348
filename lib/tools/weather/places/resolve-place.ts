import { provinceOf } from './china';
import type { Interpretation, Query } from './interpretation';
import { foldName, hasHan } from './names';
import type { Place } from './place';
import { readChinese, startsWithKnownCity } from './read-chinese';
import { readLatin } from './read-latin';
import { countries, liesIn } from './regions';

/** A geocoder's result, in Open-Meteo's terms. */
export interface Candidate {
  name: string;
  latitude: number;
  longitude: number;
  feature_code?: string;
  country_code?: string;
  admin1?: string;
  admin2?: string;
  timezone?: string;
  population?: number;
}

export type Search = (query: Query) => Promise<Candidate[]>;

export const MAX_SEARCHES = 8;
/** What being a seat of government adds to a population, which many records lack. */
const SEAT_SIZES: Record<string, number> = { PPLC: 1e6, PPLA: 2e5, PPLA2: 5e4, PPLA3: 2e4 };
const CITY_SIZE = 5e4;
const TOWN_SIZE = 2e4;

/**
 * The geocoder matches only the start of one name, so 上海徐汇滨江 and "Paris, France" find nothing
 * as they stand. This tries readings of the text in turn, and accepts no result on rank alone.
 */
export async function resolvePlace(
  { location, englishName }: { location: string; englishName?: string },
  search: Search,
): Promise<Place | undefined> {
  const answers = new Map<string, Candidate[]>();
  const searchOnce: Search = async (query) => {
    const key = JSON.stringify(query);
    if (!answers.has(key) && answers.size < MAX_SEARCHES && query.name.length > 1) {
      answers.set(key, await search(query));
    }
    return answers.get(key) ?? [];
  };

  for (const reading of readingsOf(location.normalize('NFKC'), englishName)) {
    const [best, ...others] = await findMatches(reading, searchOnce);
    if (!best) continue;
    const rivals = others.filter(
      (other) => sizeOf(other) > sizeOf(best) / 10 && other.admin1 !== best.admin1,
    );
    return {
      ...describe(best, reading),
      latitude: best.latitude,
      longitude: best.longitude,
      timeZone: best.timezone,
      approximate: Boolean(reading.approximate),
      namesakes: rivals.slice(0, 2).map((rival) => describe(rival, reading)),
    };
  }
  return undefined;
}

function readingsOf(location: string, englishName = ''): Interpretation[] {
  const hinted = readLatin(englishName);
  const chinese = location.replace(/\P{Script=Han}/gu, '');
  const isLatin = !chinese || (countries.has(chinese) && /[a-z]/i.test(location));
  if (isLatin) return [...readLatin(location), ...hinted];
  const own = readChinese(location);
  return startsWithKnownCity(location) ? [...own, ...hinted] : [...hinted.slice(0, 1), ...own];
}

/** Tries spellings until one finds a city, since an earlier one may find only villages. */
async function findMatches(reading: Interpretation, search: Search): Promise<Candidate[]> {
  const names = reading.queries.map((query) => foldName(query.name));
  const matches: { candidate: Candidate; weight: number }[] = [];

  for (const query of reading.queries) {
    for (const candidate of await search(query)) {
      if (!fits(candidate, query, reading)) continue;
      const size = sizeOf(candidate);
      const isPinyinGuess = query.language === 'zh' && !hasHan(query.name);
      if (names.includes(foldName(candidate.name))) {
        const minimum = reading.citiesOnly || isPinyinGuess ? TOWN_SIZE : 0;
        if (size >= minimum) matches.push({ candidate, weight: size });
      } else if (size >= CITY_SIZE && isOtherName(candidate.name, query, reading)) {
        matches.push({ candidate, weight: size / 10 });
      }
    }
    if (matches.some(({ weight }) => weight >= CITY_SIZE)) break;
  }
  return matches.sort((a, b) => b.weight - a.weight).map(({ candidate }) => candidate);
}

function fits(
  candidate: Candidate,
  { countryCode }: Query,
  { within, name }: Interpretation,
): boolean {
  if (countryCode && (candidate.country_code ?? countryCode) !== countryCode) return false;
  // A record with no province can't contradict a Chinese address.
  if (name && !candidate.admin1) return true;
  return within.every((region) => liesIn(candidate, region));
}

/** Frankfurt am Main for "Frankfurt" and Munich for "München", but not Marseille for "Mars". */
function isOtherName(found: string, query: Query, { loose, name }: Interpretation): boolean {
  if (query.language === 'zh' || !(loose || name)) return false;
  const addsWords = found
    .toLowerCase()
    .split(query.name.toLowerCase())[1]
    ?.match(/^[ ,-]/);
  return Boolean(addsWords) || !foldName(found).startsWith(foldName(query.name));
}

function sizeOf({ population = 0, feature_code = '' }: Candidate): number {
  return population + (SEAT_SIZES[feature_code] ?? 0);
}

function describe({ name, admin1, country_code }: Candidate, reading: Interpretation) {
  const inChinese = reading.name && country_code === 'CN' && provinceOf(admin1 ?? '')?.name;
  const region = inChinese || admin1;
  const shown = reading.name && !hasHan(name) ? reading.name : name;
  const repeats = [shown, name].some((own) => foldName(region ?? '').startsWith(foldName(own)));
  return { name: shown, region: repeats ? undefined : region, countryCode: country_code };
}
