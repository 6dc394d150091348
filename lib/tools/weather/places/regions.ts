import { provinceOf, provinces } from './china';
import { foldName } from './names';

const COUNTRY_ALIASES = {
  US: 'USA,America,United States of America',
  GB: 'UK,Britain,Great Britain',
  CN: 'PRC,中华人民共和国,中国大陆',
  KR: 'Korea,南韩',
  AE: 'UAE,阿联酋',
  AU: '澳洲',
  ID: '印尼',
  NL: 'Holland,The Netherlands',
  TR: 'Turkey',
  CZ: 'Czech Republic',
};

/** The states and provinces that people write after a city, often as two letters. */
const STATES =
  'AL Alabama,AK Alaska,AZ Arizona,AR Arkansas,CA California,CO Colorado,CT Connecticut,DE Delaware,DC District of Columbia,FL Florida,GA Georgia,HI Hawaii,ID Idaho,IL Illinois,IN Indiana,IA Iowa,KS Kansas,KY Kentucky,LA Louisiana,ME Maine,MD Maryland,MA Massachusetts,MI Michigan,MN Minnesota,MS Mississippi,MO Missouri,MT Montana,NE Nebraska,NV Nevada,NH New Hampshire,NJ New Jersey,NM New Mexico,NY New York,NC North Carolina,ND North Dakota,OH Ohio,OK Oklahoma,OR Oregon,PA Pennsylvania,RI Rhode Island,SC South Carolina,SD South Dakota,TN Tennessee,TX Texas,UT Utah,VT Vermont,VA Virginia,WA Washington,WV West Virginia,WI Wisconsin,WY Wyoming,AB Alberta,BC British Columbia,MB Manitoba,NS Nova Scotia,ON Ontario,QC Quebec,NSW New South Wales,QLD Queensland,VIC Victoria';

const states = new Map(
  STATES.split(',').flatMap((entry) => {
    const [code = '', ...words] = entry.split(' ');
    const name = foldName(words.join(' '));
    return [[code.toLowerCase(), name] as const, [name, name] as const];
  }),
);

/** Country codes by folded name, in English and Chinese. */
export const countries = new Map<string, string>();

const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
  // Retired codes, such as DD, have their successor's name.
  (code) => new Intl.Locale(`und-${code}`).region === code,
);
for (const language of ['en', 'zh']) {
  for (const style of ['long', 'short'] as const) {
    const names = new Intl.DisplayNames(language, { type: 'region', style, fallback: 'none' });
    for (const code of codes) {
      const name = names.of(code);
      // 中国香港特别行政区 is read as an address, like 中国上海.
      if (name && !/^中国./.test(name)) countries.set(foldName(name), code);
    }
  }
}
for (const [code, aliases] of Object.entries(COUNTRY_ALIASES)) {
  for (const alias of aliases.split(',')) countries.set(foldName(alias), code);
}

const foldRegion = (text: string) => foldName(text.replace(/ (province|state|sheng)$/i, ''));

export function isRegion(text: string): boolean {
  const name = foldRegion(text);
  return countries.has(name) || states.has(name) || provinces.has(name);
}

interface Located {
  country_code?: string;
  admin1?: string;
  admin2?: string;
}

/** Whether a place lies in `region`, which may be a country, a state, a province or a county. */
export function liesIn(place: Located, region: string): boolean {
  const name = foldRegion(region);
  const code = countries.get(name) ?? name.toUpperCase();
  if (code === place.country_code) return true;
  if (code === 'CN' && ['HK', 'MO', 'TW'].includes(place.country_code ?? '')) return true;
  const province = provinces.get(name);
  if (province) return provinceOf(place.admin1 ?? '') === province;
  const areas = [place.admin1, place.admin2].map((area) => foldRegion(area ?? ''));
  if (name === 'dc' && areas[0]?.endsWith(name)) return true;
  return states.has(name) ? areas[0] === states.get(name) : areas.includes(name);
}
