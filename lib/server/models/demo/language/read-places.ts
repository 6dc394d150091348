import { chineseCities, provinces } from '@/lib/tools/weather/places/china';
import { locateOffline } from '@/lib/tools/weather/places/locate-offline';
import { foldName, hasHan } from '@/lib/tools/weather/places/names';
import { isKnownLatinCity } from '@/lib/tools/weather/places/read-latin';
import { isRegion } from '@/lib/tools/weather/places/regions';
import { worldCities } from '@/lib/tools/weather/places/world-cities';

const MAX_PLACES = 6;

const anyOf = (names: string[]) =>
  names
    .filter(hasHan)
    .sort((a, b) => b.length - a.length)
    .join('|');
const CITY = anyOf([...chineseCities.keys(), ...worldCities.keys()]);
const PROVINCE = anyOf([...provinces.keys()]);
const PART_OF_CITY = anyOf(
  [...chineseCities].flatMap(([part, { name }]) => (part === name ? [] : part)),
);
const DISTRICT = `[^和与跟,、的]{1,4}(?:区|县|路|滨江)|${PART_OF_CITY}`;
const ADDRESS = `(?:(?:${PROVINCE})省)?(?:${CITY})市?(?:${DISTRICT})?`;
/** Each is matched in turn, as splitting at 和 would cut 呼和浩特 in two. */
const CHINESE_LIST = new RegExp(`(${ADDRESS})(?:[和与跟,、](?!$)|$)`, 'gy');

/** The places of a list, if each one is in the offline list of cities. */
export async function readPlaces(list: string): Promise<string[] | undefined> {
  const places = hasHan(list) ? readChineseList(list) : await readLatinList(list);
  return places?.length && places.length <= MAX_PLACES ? [...new Set(places)] : undefined;
}

function readChineseList(list: string) {
  const matches = [...list.matchAll(CHINESE_LIST)];
  const isWhole = matches.map(([text]) => text).join('') === list;
  return isWhole ? matches.map(([, place = '']) => place) : undefined;
}

async function readLatinList(list: string) {
  const places: string[] = [];
  for (const [, joiner, name = ''] of `, ${list}`.matchAll(/(,? and |, )(.+?)(?=, | and |$)/gi)) {
    const qualifies =
      joiner === ', ' && places.length > 0 && isRegion(name) && !isKnownLatinCity(name);
    if (qualifies) places.push(`${places.pop()}, ${name}`);
    else if (await isCity(name)) places.push(name);
    else return undefined;
  }
  return places;
}

/** The search is lenient, and would find Rome for "Rome in July". */
async function isCity(name: string): Promise<boolean> {
  const found = await locateOffline(name);
  return found !== undefined && (isKnownLatinCity(name) || foldName(found.name) === foldName(name));
}
