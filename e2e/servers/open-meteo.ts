import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from './listen';

/**
 * Latin name | Chinese name | feature | country | region | region in Chinese | population.
 * The order is the geocoder's ranking, and it is unkind on purpose: villages come first, 市 comes and
 * goes, and some cities have no Chinese name. Populations are rough, and positions are invented.
 */
const ROWS = `
Beijing|北京|PPL|CN|Chongqing|重庆市|
Beijing|北京|PPL|CN|Sichuan|四川|
Dongjing|东京|PPLA4|CN|Jiangsu|江苏|
Quanzhou|全州|PPLA3|CN|Guangxi|广西|60000
Quanzhou|泉州|PPL|CN|Hebei|河北|
Nanshan|南山|PPL|CN|Guangdong|广东|
Xihu|西湖|PPLA3|CN|Jiangxi|江西|
Changchun|长春|PPL|CN|Hunan|湖南|
California||PPL|US|Maryland|马里兰州|11000
Huoxing|火星|PPL|CN|Hunan|湖南|
Zhuji|诸暨|PPL|CN|Hubei|湖北|
Beijing|北京市|PPLC|CN|Beijing|北京市|18960000
Shanghai|上海|PPLA|CN|Shanghai|上海市|22310000
Nanjing|南京|PPLA|CN|Jiangsu|江苏|9310000
Hangzhou|杭州|PPLA|CN|Zhejiang|浙江|9230000
Guangzhou|广州|PPLA|CN|Guangdong|广东|16090000
Shenzhen|深圳|PPLA2|CN|Guangdong|广东|17490000
Changchun|长春市|PPLA|CN|Jilin|吉林|4710000
Jilin|吉林市|PPLA2|CN|Jilin|吉林|1890000
Hohhot|呼和浩特|PPLA|CN|Inner Mongolia|内蒙古自治区|2350000
Ürümqi|乌鲁木齐市|PPLA|CN|Xinjiang|新疆|3020000
Chaoyang|朝阳|PPLA2|CN|Liaoning|辽宁|410000
Quanzhou||PPLA2|CN|Fujian|福建省|1460000
Lianyungang||PPLA2|CN|Jiangsu|江苏|2000000
Suzhou||PPLA2|CN|Jiangsu|江苏|6710000
Suzhou||PPLA2|CN|Anhui|安徽|1640000
Taizhou||PPLA2|CN|Jiangsu|江苏|1600000
Taizhou||PPLA2|CN|Zhejiang|浙江|1480000
Xianyang|咸阳|PPLA2|CN|Shaanxi|陕西|1030000
Xi’an||PPLA|CN|Shaanxi|陕西|9600000
Shaoxing|绍兴|PPLA2|CN|Zhejiang|浙江|1460000
Zhuji|诸暨市|PPLA3|CN|Zhejiang|浙江|1480000
Taicang||PPLA3|CN|Jiangsu|江苏|2090000
Wuzhen|乌镇|PPLA4|CN|Zhejiang|浙江|
Kangding|康定|PPLA2|CN|Sichuan|四川|100000
Beihai|北海|PPLA2|CN|Guangxi|广西|520000
Hong Kong|香港|PPLC|HK|||7490000
Taipei|台北市|PPLC|TW|Taipei|台北|2510000
Tokyo|東京|PPLC|JP|Tokyo|东京都|9730000
Sapporo|札幌市|PPLA|JP|Hokkaido|北海道|1970000
Singapore|新加坡|PPLC|SG|||5630000
London|伦敦|PPL|CA|Ontario|安大略|420000
London|倫敦|PPLC|GB|England|英格兰|8960000
Paris|巴黎|PPLA2|US|Texas|德克萨斯州|24000
Paris|巴黎|PPLC|FR|Île-de-France|法兰西岛|2130000
Marseille|马赛|PPLA|FR|Provence|普罗旺斯|870000
Toulouse||PPLA|FR|Occitanie|奥克西塔尼|490000
Frankfurt am Main|法兰克福|PPLA3|DE|Hesse|黑森|650000
New York|紐約|PPL|US|New York|纽约州|8800000
Washington|華盛頓|PPLC|US|District of Columbia|哥伦比亚特区|680000
Portland|波特兰|PPLA2|US|Oregon|俄勒冈州|650000
Portland|波特兰|PPLA2|US|Maine|缅因州|66000
San Jose|圣何塞|PPLA2|US|California|加利福尼亚州|1020000
São Paulo|聖保羅|PPLA|BR|São Paulo|圣保罗州|12400000`;

export const PLACES = ROWS.trim()
  .split('\n')
  .map((row, index) => {
    const [en, zh, feature, country, regionEn, regionZh, population] = row.split('|');
    const position = { latitude: index + 0.5, longitude: 100 + index };
    return { id: index + 1, en, zh, feature, country, regionEn, regionZh, population, ...position };
  });

const normalize = (name) => name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** One character matches nothing, two match exactly, and more match the start of a whole name. */
function search({ name = '', language = 'en', countryCode, count = 10 }) {
  const wanted = normalize(name);
  const matches = (own) =>
    wanted.length === 2 ? own === wanted : wanted.length > 2 && own.startsWith(wanted);
  const inChinese = language === 'zh';
  const results = PLACES.filter((place) => !countryCode || place.country === countryCode)
    .filter((place) => matches(normalize(place.en)) || (inChinese && matches(place.zh)))
    .slice(0, Number(count))
    .map((place) => ({
      id: place.id,
      name: (inChinese && place.zh) || place.en,
      latitude: place.latitude,
      longitude: place.longitude,
      feature_code: place.feature,
      country_code: place.country,
      admin1: (inChinese ? place.regionZh : place.regionEn) || undefined,
      population: Number(place.population) || undefined,
    }));
  return results.length > 0 ? { results } : {};
}

/** Half past eleven on the night of Monday 9 March 2026, with gaps in the last day's readings. */
function forecast({ current = '', daily = '', temperature_unit }) {
  const degrees = (celsius) =>
    celsius !== null && temperature_unit === 'fahrenheit' ? celsius * 1.8 + 32 : celsius;
  const now = {
    temperature_2m: degrees(12.4),
    apparent_temperature: degrees(10.2),
    relative_humidity_2m: 71,
    weather_code: 2,
    wind_speed_10m: 13.6,
    is_day: 0,
  };
  const days = {
    weather_code: [2, 61, 63, 3, 0, 1, null],
    temperature_2m_min: [9.1, 10.3, 8.2, 6.4, 7.5, 11, 13.2].map(degrees),
    temperature_2m_max: [17.2, 15.4, 12.1, 13.8, 19.6, 23.3, null].map(degrees),
    precipitation_probability_max: [10, 65, 90, 25, 0, 5, null],
  };
  const pick = (all, names) =>
    Object.fromEntries(names.split(',').map((name) => [name, all[name]]));
  const dates = ['09', '10', '11', '12', '13', '14', '15'].map((day) => `2026-03-${day}`);
  return {
    timezone: 'Asia/Shanghai',
    utc_offset_seconds: 28_800,
    current: { time: '2026-03-09T23:30', ...pick(now, current) },
    daily: { time: dates, ...pick(days, daily) },
  };
}

/** A local Open-Meteo. Set `intercept` to a request handler to answer in its place. */
export async function startOpenMeteo() {
  let inFlight = 0;
  const service = { requests: [], intercept: undefined };

  const server = await listen(async (request, response) => {
    const url = new URL(request.url, 'http://localhost');
    const query = Object.fromEntries(url.searchParams);
    const reply = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    service.requests.push({ path: url.pathname, ...query });
    if (service.intercept) return service.intercept({ reply, response, query });
    if (inFlight >= 5) return reply(429, { error: true, reason: 'Too many concurrent requests' });

    inFlight++;
    await sleep(5);
    inFlight--;
    if (url.pathname === '/v1/search') return reply(200, search(query));
    if (url.pathname === '/v1/forecast') return reply(200, forecast(query));
    reply(404, { error: true, reason: 'Not Found' });
  });

  return Object.assign(service, server, {
    env: {
      WEATHER_SOURCE: 'open-meteo',
      OPEN_METEO_GEOCODING_URL: `${server.url}/v1/search`,
      OPEN_METEO_FORECAST_URL: `${server.url}/v1/forecast`,
    },
  });
}
