import { chineseCities, provinces } from './china';
import { foldName } from './names';
import type { Place } from './place';
import { readChinese } from './read-chinese';
import { type Candidate, resolvePlace, type Search } from './resolve-place';

let index: Promise<Map<string, Candidate[]>> | undefined;

/** Loaded on first use: a deployment with a real model and real weather never needs it. */
async function loadIndex() {
  const { cityMapping } = (await import('city-timezones')).default;
  const cities = new Map<string, Candidate[]>();
  for (const city of cityMapping) {
    const name = city.city.replace(/, D\.C\.$/, '');
    const key = foldName(name);
    const candidate = {
      name,
      latitude: city.lat,
      longitude: city.lng,
      country_code: String(city.iso2),
      admin1: city.province || undefined,
      // All of mainland China keeps Beijing time.
      timezone: city.iso2 === 'CN' ? 'Asia/Shanghai' : (city.timezone ?? undefined),
      population: city.pop,
    };
    cities.set(key, [...(cities.get(key) ?? []), candidate]);
  }
  return cities;
}

const search: Search = async ({ name }) => {
  index ??= loadIndex();
  return (await index).get(foldName(name)) ?? [];
};

/** Places a city with no network, well enough for a sample climate and a time zone. */
export async function locateOffline(location: string): Promise<Place | undefined> {
  const found = await resolvePlace({ location }, search);
  if (found) return found;

  // A Chinese town that the list lacks borrows the position of its province's capital.
  const reading = readChinese(location).find(({ name, within }) => name && within.length > 0);
  const province = provinces.get(reading?.within[0] ?? '');
  const latin = province && chineseCities.get(province.capital)?.latin;
  const capital = latin ? await resolvePlace({ location: `${latin}, China` }, search) : undefined;
  return capital && { ...capital, name: reading?.name ?? location, region: province?.name };
}
