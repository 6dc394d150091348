/**
 * Well-known cities that the geocoder lists outside the mainland, by country. Its Chinese index
 * has one name for each, often not the usual one, so that 东京 finds only a town in China.
 */
const CITIES = {
  HK: '香港=Hong Kong',
  MO: '澳门=Macau/Macao',
  TW: '台北=Taipei,新北=New Taipei,高雄=Kaohsiung,台中=Taichung,台南=Tainan,新竹=Hsinchu,花莲=Hualien',
  JP: '东京=Tokyo,大阪=Osaka,京都=Kyoto,横滨=Yokohama,名古屋=Nagoya,札幌=Sapporo,福冈=Fukuoka,神户=Kobe,奈良=Nara,广岛=Hiroshima,仙台=Sendai,那霸=Naha,冲绳=Naha,北海道=Sapporo',
  KR: '首尔=Seoul,釜山=Busan,仁川=Incheon,济州=Jeju',
  KP: '平壤=Pyongyang',
  MN: '乌兰巴托=Ulaanbaatar/Ulan Bator',
  SG: '新加坡=Singapore',
  TH: '曼谷=Bangkok,清迈=Chiang Mai,普吉=Phuket',
  MY: '吉隆坡=Kuala Lumpur',
  VN: '河内=Hanoi,胡志明=Ho Chi Minh City,岘港=Da Nang',
  KH: '金边=Phnom Penh',
  MM: '仰光=Yangon/Rangoon',
  ID: '雅加达=Jakarta,巴厘岛=Denpasar',
  PH: '马尼拉=Manila',
  IN: '新德里=New Delhi,德里=Delhi,孟买=Mumbai,班加罗尔=Bengaluru/Bangalore',
  NP: '加德满都=Kathmandu',
  AE: '迪拜=Dubai,阿布扎比=Abu Dhabi',
  QA: '多哈=Doha',
  SA: '利雅得=Riyadh',
  IR: '德黑兰=Tehran',
  TR: '伊斯坦布尔=Istanbul',
  RU: '莫斯科=Moscow,圣彼得堡=Saint Petersburg,海参崴=Vladivostok',
  UA: '基辅=Kyiv/Kiev',
  GB: '伦敦=London,曼彻斯特=Manchester,爱丁堡=Edinburgh,剑桥=Cambridge,牛津=Oxford,利物浦=Liverpool',
  IE: '都柏林=Dublin',
  FR: '巴黎=Paris,里昂=Lyon,马赛=Marseille,尼斯=Nice',
  DE: '柏林=Berlin,慕尼黑=Munich,法兰克福=Frankfurt am Main/Frankfurt,汉堡=Hamburg',
  NL: '阿姆斯特丹=Amsterdam',
  BE: '布鲁塞尔=Brussels',
  CH: '苏黎世=Zurich,日内瓦=Geneva',
  AT: '维也纳=Vienna',
  CZ: '布拉格=Prague',
  PL: '华沙=Warsaw',
  HU: '布达佩斯=Budapest',
  IT: '罗马=Rome,米兰=Milan,威尼斯=Venice,佛罗伦萨=Florence,那不勒斯=Naples',
  ES: '马德里=Madrid,巴塞罗那=Barcelona',
  PT: '里斯本=Lisbon',
  GR: '雅典=Athens',
  SE: '斯德哥尔摩=Stockholm',
  NO: '奥斯陆=Oslo',
  DK: '哥本哈根=Copenhagen/Kobenhavn',
  FI: '赫尔辛基=Helsinki',
  IS: '雷克雅未克=Reykjavik',
  EG: '开罗=Cairo',
  KE: '内罗毕=Nairobi',
  ZA: '开普敦=Cape Town,约翰内斯堡=Johannesburg',
  US: '纽约=New York,洛杉矶=Los Angeles,旧金山=San Francisco,三藩市=San Francisco,西雅图=Seattle,芝加哥=Chicago,波士顿=Boston,华盛顿=Washington,休斯顿=Houston,休斯敦=Houston,迈阿密=Miami,拉斯维加斯=Las Vegas,费城=Philadelphia,亚特兰大=Atlanta,达拉斯=Dallas,丹佛=Denver,凤凰城=Phoenix,檀香山=Honolulu,夏威夷=Honolulu',
  CA: '多伦多=Toronto,温哥华=Vancouver,蒙特利尔=Montreal,渥太华=Ottawa',
  MX: '墨西哥城=Mexico City',
  BR: '圣保罗=Sao Paulo,里约=Rio de Janeiro,里约热内卢=Rio de Janeiro',
  AR: '布宜诺斯艾利斯=Buenos Aires',
  PE: '利马=Lima',
  AU: '悉尼=Sydney,墨尔本=Melbourne,布里斯班=Brisbane,珀斯=Perth,堪培拉=Canberra',
  NZ: '奥克兰=Auckland,惠灵顿=Wellington',
};

export interface WorldCity {
  spellings: string[];
  countryCode: string;
}

export const worldCities = new Map<string, WorldCity>(
  Object.entries(CITIES).flatMap(([countryCode, list]) =>
    list.split(',').map((entry) => {
      const [name = '', ...spellings] = entry.split(/[=/]/);
      return [name, { spellings, countryCode }] as const;
    }),
  ),
);
