import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { PLACES, startOpenMeteo } from '@/e2e/servers/open-meteo';
import { parseConfig } from '@/lib/server/config/config';
import { createOpenMeteo } from '../open-meteo';
import { MAX_SEARCHES, resolvePlace } from './resolve-place';

const server = await startOpenMeteo();
const client = createOpenMeteo(parseConfig(server.env));
afterAll(() => server.close());

const resolve = (location, englishName) =>
  resolvePlace({ location, englishName }, (query) =>
    client.search(query, new AbortController().signal),
  );

function recordOf(place) {
  const record = PLACES.find(({ latitude }) => latitude === place?.latitude);
  return record && `${record.en}, ${record.regionEn || record.country}`;
}

const WRITTEN = {
  'Shanghai, Shanghai':
    '上海徐汇滨江|上海市徐汇滨江|上海市|上海南京路|徐汇滨江|中国上海浦东新区|徐汇区，上海|上海 Xuhui|Shanghai Xuhui|Xuhui, Shanghai|Shanghai, Xuhui|Xuhui District, Shanghai, China|Nanjing Road Shanghai|shanghai china|上海市黄浦区南京东路100号',
  'Beijing, Beijing': '北京|北京市|北京朝阳区|朝阳区|北京大学|北京西站|Beijing|Peking',
  'Hangzhou, Zhejiang':
    '浙江省杭州市西湖区|杭州西湖|浙江省|Hangzhou, Zhejiang|Zhejiang Hangzhou|Hangzhou Zhejiang China|West Lake, Hangzhou',
  'Shenzhen, Guangdong': '广东深圳南山|深圳市南山区科技园|Shenzhen, Nanshan',
  'Guangzhou, Guangdong': '廣州|广州北京路',
  'Changchun, Jilin': '吉林省长春市|吉林长春|长春|吉林省',
  'Jilin, Jilin': '吉林市|吉林省吉林市|吉林',
  'Hohhot, Inner Mongolia': '内蒙古呼和浩特|内蒙古自治区呼和浩特市',
  'Ürümqi, Xinjiang': '新疆乌鲁木齐|新疆维吾尔自治区乌鲁木齐市天山区|Urumqi',
  'Chaoyang, Liaoning': '辽宁朝阳|朝阳市',
  'Quanzhou, Fujian': '泉州|福建省泉州市',
  'Lianyungang, Jiangsu': '连云港',
  'Suzhou, Jiangsu': '苏州|苏州工业园区|Suzhou',
  'Suzhou, Anhui': '宿州|Suzhou, Anhui',
  'Taizhou, Jiangsu': '泰州',
  'Taizhou, Zhejiang': '台州|Taizhou, Zhejiang Province, China',
  'Xi’an, Shaanxi': "西安|Xi'an|Xian",
  'Zhuji, Zhejiang': '诸暨|浙江诸暨|浙江省绍兴市诸暨市|诸暨国际商贸城',
  'Taicang, Jiangsu': '太仓|江苏省太仓市|苏州市太仓市',
  'Kangding, Sichuan': '四川省甘孜藏族自治州康定市',
  'Wuzhen, Zhejiang': '乌镇',
  'Hong Kong, HK':
    '中国香港|中国香港特别行政区|香港特别行政区|香港九龙|Hong Kong|Hong Kong, China|Kowloon, Hong Kong',
  'Taipei, Taipei': '台北|臺北市|台湾台北|中国台湾台北市',
  'Tokyo, Tokyo': '东京|日本东京|東京|东京都新宿区|Tokyo, Japan',
  'Sapporo, Hokkaido': '北海道|日本北海道札幌',
  'Singapore, SG': '新加坡|Singapore',
  'London, England':
    'London|伦敦|英国伦敦|London, UK|10 Downing Street, London|London Heathrow|central London',
  'London, Ontario': 'London, Ontario|London ON|London, Canada|加拿大伦敦',
  'Paris, Île-de-France': 'Paris|Paris, France|paris france|巴黎（法国）|Paris, 法国|Paris, FR',
  'Paris, Texas': 'Paris, Texas|Paris, TX, USA',
  'Frankfurt am Main, Hesse': 'Frankfurt|法兰克福',
  'New York, New York':
    '美国纽约|纽约曼哈顿|纽约州纽约|New York|New York City|NYC|New York, NY 10001|Central Park, New York',
  'Washington, District of Columbia': 'Washington, D.C.|Washington DC|华盛顿',
  'Portland, Maine': 'Portland, Maine|Portland, ME|Portland Maine',
  'Portland, Oregon': 'Portland|波特兰',
  'San Jose, California': '美国加州圣何塞|San José',
  'São Paulo, São Paulo': 'Sao Paulo|圣保罗',
};

test.each(
  Object.entries(WRITTEN).flatMap(([record, all]) => all.split('|').map((text) => [text, record])),
)('%s is %s', async (location, record) => {
  expect(recordOf(await resolve(location))).toBe(record);
});

test.each([
  '不存在的地方',
  '火星基地',
  '南京路',
  '西湖区',
  '背景',
  '浙江省不存在市',
  '法国东京',
  '中国',
  '京',
  '华盛顿州',
  '江苏杭州',
  'Mars',
  'California',
  'Paris, Narnia',
  'Paris, Maine',
  'Portland, France',
  'New London',
  'Nowhere, Washington',
  '???',
])('%s is no place, rather than one that looks like it', async (location) => {
  expect(recordOf(await resolve(location))).toBeUndefined();
});

test('an English name from the model finds what Chinese cannot, but never moves a known city', async () => {
  expect(recordOf(await resolve('图卢兹', 'Toulouse, France'))).toBe('Toulouse, Occitanie');
  expect(recordOf(await resolve('宿州', 'Suzhou'))).toBe('Suzhou, Anhui');
});

test('a place found by pinyin keeps its Chinese name', async () => {
  expect(await resolve('泉州')).toMatchObject({ name: '泉州', region: '福建', approximate: false });
});

test('says when it dropped part of an address, or chose between cities of one name', async () => {
  expect(await resolve('上海徐汇滨江')).toMatchObject({ name: '上海', approximate: true });
  expect((await resolve('Taizhou')).namesakes).toEqual([
    { name: 'Taizhou', region: 'Zhejiang', countryCode: 'CN' },
  ]);
});

test('any text takes a bounded number of searches', async () => {
  const word = fc.constantFrom(
    '上海',
    '省',
    '市',
    '美国',
    '某某',
    'Paris',
    'Maine',
    'x',
    ' ',
    ',',
    '(',
    '1',
  );
  const text = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.array(word, { maxLength: 40 }).map((words) => words.join('')),
  );
  await fc.assert(
    fc.asyncProperty(text, async (location) => {
      let searches = 0;
      const place = await resolvePlace({ location }, async () => {
        searches++;
        return [];
      });
      expect(place).toBeUndefined();
      expect(searches).toBeLessThanOrEqual(MAX_SEARCHES);
    }),
    { seed: 1, numRuns: 300 },
  );
});
