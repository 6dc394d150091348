import { type ChineseCity, chineseCities, type Province, provinces } from './china';
import type { Interpretation, Query } from './interpretation';
import { hasHan, longestPrefix, romanize, simplify } from './names';
import { countries } from './regions';
import { worldCities } from './world-cities';

const PROVINCE_SUFFIX = /^(省|市|(壮族|回族|维吾尔族?)?自治区)/;
const CITY_SUFFIX = /^(市区?|都$|特别行政区|地区|\p{Script=Han}{0,6}自治州|州)/u;
/** After these, a city's name is that of something else: 南京路 is in Shanghai. */
const NAMESAKE = /^([东西南北中]?(路|街|大道|大街)|[区县镇乡村陵]$|公园|广场)/;
const UNIT = /^(.{2,7}?)(?:市|县|区|镇|旗)/;
const RURAL_PREFECTURE = /^.{2,10}?(州|盟|地区)(?=.{2})/;
const FOREIGN_STATE = /^(加州|德州|.{2,6}?[州省县府邦道])(?=.{2})/;

/** Addresses run from large to small, with nothing between the parts: 中国浙江省杭州市西湖区. */
export function readChinese(location: string): Interpretation[] {
  const text = largestFirst(simplify(location).match(/\p{Script=Han}+/gu) ?? []);
  const country = longestPrefix(text, countries.keys()) ?? '';
  const city = longestPrefix(text, worldCities.keys()) ?? '';
  // 墨西哥城 starts with a country, and 罗马尼亚 with a city.
  if (city.length >= country.length || country === text) return readAnywhere(text);

  const countryCode = countries.get(country) as string;
  const rest = text.slice(country.length).replace(/^省/, '');
  if (countryCode === 'CN') return readInChina(rest) ?? readInChinaOrNearby(rest);
  const local = [rest, rest.replace(FOREIGN_STATE, '')];
  return [
    ...local.flatMap((name) => readWorldCity(name, countryCode) ?? []),
    ...local.flatMap((name) => readUnlisted(name, countryCode)),
    ...readUnlisted(text).slice(0, 1),
  ];
}

/** Whether the text starts with a city that needs no help from an English name. */
export function startsWithKnownCity(location: string): boolean {
  const [first] = readChinese(location);
  return Boolean(first?.citiesOnly && first.name);
}

/** Puts "徐汇区, 上海" and "巴黎（法国）" in the usual order. */
function largestFirst(parts: string[]): string {
  const size = (part: string) => {
    const name = part.replace(/[省市]$/, '');
    return [countries, provinces, chineseCities, worldCities].findIndex((set) => set.has(name));
  };
  const rank = (part: string) => (size(part) < 0 ? Number.MAX_SAFE_INTEGER : size(part));
  return parts.toSorted((a, b) => rank(a) - rank(b)).join('');
}

function readAnywhere(text: string): Interpretation[] {
  const country = worldCities.has(text) ? undefined : countries.get(text);
  // 卢森堡 is also a city.
  if (country) return [{ queries: inCountry(country, [text]), within: [], citiesOnly: true }];
  // 德州 is a city in Shandong, unless it comes before 休斯顿.
  const afterState = text.replace(FOREIGN_STATE, '');
  if (worldCities.has(afterState)) return readWorldCity(afterState) ?? [];
  return readInChina(text) ?? readWorldCity(text) ?? readUnlisted(text);
}

function readInChinaOrNearby(text: string): Interpretation[] {
  const name = text.replace(/^台湾省?/, '');
  const nearby = ['HK', 'MO', 'TW'].flatMap((code) => readWorldCity(name, code) ?? []);
  return nearby.length > 0 ? nearby : readUnlisted(name, name === text ? 'CN' : 'TW');
}

function readInChina(text: string): Interpretation[] | undefined {
  const prefix = longestPrefix(text, provinces.keys()) ?? '';
  const province = provinces.get(prefix);
  const after = text.slice(prefix.length);
  // 北京 and 吉林 are cities too, unless a province's suffix or another of its cities follows.
  const inner = province && readCity(after.replace(PROVINCE_SUFFIX, ''), province);
  if (inner && !after.startsWith('市')) return inner;
  const city = after.startsWith('省') ? undefined : readCity(text);
  if (city || !province || NAMESAKE.test(after)) return city;

  const rest = after.replace(PROVINCE_SUFFIX, '');
  const local = rest.replace(RURAL_PREFECTURE, '');
  if (local) return readCity(local, province) ?? readUnlisted(local, 'CN', province);
  return [listedCity(chineseCities.get(province.capital) as ChineseCity, true)];
}

function readCity(text: string, province?: Province): Interpretation[] | undefined {
  const prefix = longestPrefix(text, chineseCities.keys()) ?? '';
  const city = chineseCities.get(prefix);
  const after = text.slice(prefix.length);
  if (!city || (province && province !== city.province)) return undefined;
  const isPart = prefix !== city.name;
  // 北海道 is not in 北海.
  if (!isPart && (NAMESAKE.test(after) || worldCities.has(prefix + after[0]))) return undefined;

  const rest = after.replace(CITY_SUFFIX, '');
  // A county can lie hours from the city that governs it.
  const county = rest.match(/^[^区路街]{2,4}?[市县]/)?.[0];
  const [seat] = county ? readUnlisted(county, 'CN', city.province) : [];
  return [
    ...(seat ? [{ ...seat, citiesOnly: true }] : []),
    listedCity(city, isPart || rest !== ''),
  ];
}

function listedCity({ name, latin, province }: ChineseCity, approximate: boolean): Interpretation {
  const queries = inCountry('CN', [name, `${name}市`, latin, latin.replace("'", '’')]);
  const plain = inCountry('CN', [latin.replace("'", '').replace('ü', 'u')]);
  return {
    queries: [...queries, ...plain],
    within: [province.name],
    citiesOnly: true,
    approximate,
    name,
  };
}

function readWorldCity(text: string, countryCode?: string): Interpretation[] | undefined {
  const name = longestPrefix(text, worldCities.keys()) ?? '';
  const city = worldCities.get(name);
  const after = text.slice(name.length);
  if (!city || (countryCode && countryCode !== city.countryCode)) return undefined;
  if (NAMESAKE.test(after) || after.startsWith('州')) return undefined;

  const approximate = after.replace(/^([市都府岛]|特别行政区|特区)/, '') !== '';
  const queries = inCountry(city.countryCode, [...city.spellings, name]);
  const reading = { queries, within: [], citiesOnly: true, approximate, name };
  // 伦敦德里 is not a part of 伦敦.
  return approximate
    ? [{ queries: inCountry(countryCode, [text]), within: [] }, reading]
    : [reading];
}

/** The whole text, then ever shorter beginnings of it, which count only if they are cities. */
function readUnlisted(text: string, countryCode?: string, province?: Province): Interpretation[] {
  const within = province ? [province.name] : [];
  const unit = text.match(UNIT);
  const name = unit?.[1] ?? text;
  const approximate = unit ? unit[0] !== text : false;
  const spell = (stem: string, written = stem) => [
    ...inCountry(countryCode, [written, stem, ...(stem.length === 2 ? [`${stem}市`] : [])]),
    // Asked in Chinese, so that a place that only sounds the same shows its own, different name.
    ...(stem.length <= 4 && (countryCode ?? 'CN') === 'CN'
      ? [{ name: romanize(stem), language: 'zh', countryCode: 'CN' } as const]
      : []),
  ];
  // 西湖区 is a district of some city, not the town of 西湖.
  const isDistrict = unit?.[0].endsWith('区') && !province;
  const queries = isDistrict ? inCountry(countryCode, [unit?.[0] ?? '']) : spell(name, unit?.[0]);
  const lengths = [2, 3, 4].filter(
    (length) => length <= name.length - 2 && !NAMESAKE.test(text.slice(length)),
  );
  return [
    { queries, within, approximate, name },
    ...lengths.map((length) => ({
      queries: spell(text.slice(0, length)).filter((query) => hasHan(query.name)),
      within,
      citiesOnly: true,
      approximate: true,
    })),
  ];
}

function inCountry(countryCode: string | undefined, names: string[]): Query[] {
  return names.map((name) => ({ name, language: hasHan(name) ? 'zh' : 'en', countryCode }));
}
