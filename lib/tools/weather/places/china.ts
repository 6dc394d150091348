import { foldName, romanize } from './names';

/**
 * Each province's names, then its capital and its other main cities. They tell where
 * a city's name ends in an address, and which Suzhou or Taizhou is meant. `=` gives a spelling that
 * is not plain pinyin.
 */
const DIVISIONS = {
  '北京 Beijing': '北京',
  '上海 Shanghai': '上海',
  '天津 Tianjin': '天津',
  '重庆 Chongqing': '重庆',
  '河北 Hebei': '石家庄 唐山 秦皇岛 邯郸 邢台 保定 张家口 承德 沧州 廊坊 衡水',
  '山西 Shanxi': '太原 大同 阳泉 长治=Changzhi 晋城 朔州 晋中 运城 忻州 临汾 吕梁',
  '内蒙古 Inner_Mongolia Nei_Mongol 内蒙':
    '呼和浩特=Hohhot 包头 乌海 赤峰 通辽 鄂尔多斯=Ordos 呼伦贝尔=Hulunbuir 巴彦淖尔=Bayannur 乌兰察布=Ulanqab 锡林浩特=Xilinhot 乌兰浩特=Ulanhot',
  '辽宁 Liaoning':
    '沈阳 大连 鞍山 抚顺 本溪 丹东 锦州 营口 阜新 辽阳 盘锦 铁岭 朝阳=Chaoyang 葫芦岛',
  '吉林 Jilin': '长春 吉林 四平 辽源 通化 白山 松原 白城 延吉',
  '黑龙江 Heilongjiang':
    '哈尔滨=Harbin 齐齐哈尔=Qiqihar 鸡西 鹤岗 双鸭山 大庆 伊春 佳木斯 七台河 牡丹江 黑河 绥化',
  '江苏 Jiangsu':
    '南京 无锡 徐州 常州 苏州 南通 连云港 淮安 盐城 扬州 镇江 泰州 宿迁 昆山 常熟 江阴 张家港',
  '浙江 Zhejiang': '杭州 宁波 温州 嘉兴 湖州 绍兴 金华 衢州 舟山 台州 丽水 义乌 慈溪',
  '安徽 Anhui':
    "合肥 芜湖 蚌埠=Bengbu 淮南 马鞍山 淮北 铜陵 安庆 黄山 滁州 阜阳 宿州 六安=Lu'an 亳州 池州 宣城",
  '福建 Fujian': '福州 厦门 莆田 三明 泉州 漳州 南平 龙岩 宁德 晋江',
  '江西 Jiangxi': '南昌 景德镇 萍乡 九江 新余 鹰潭 赣州 吉安 宜春 抚州 上饶',
  '山东 Shandong':
    '济南 青岛 淄博 枣庄 东营 烟台 潍坊 济宁 泰安 威海 日照 临沂 德州 聊城 滨州 菏泽',
  '河南 Henan':
    '郑州 开封 洛阳 平顶山 安阳 鹤壁 新乡 焦作 濮阳 许昌 漯河 三门峡 南阳 商丘 信阳 周口 驻马店',
  '湖北 Hubei': '武汉 黄石 十堰 宜昌 襄阳 鄂州 荆门 孝感 荆州 黄冈 咸宁 随州 恩施',
  '湖南 Hunan': '长沙 株洲 湘潭 衡阳 邵阳 岳阳 常德 张家界 益阳 郴州 永州 怀化 娄底 吉首',
  '广东 Guangdong':
    '广州 韶关 深圳 珠海 汕头 佛山 江门 湛江 茂名 肇庆 惠州 梅州 汕尾 河源 阳江 清远 东莞 中山 潮州 揭阳 云浮',
  '广西 Guangxi': '南宁 柳州 桂林 梧州 北海 防城港 钦州 贵港 玉林 百色 贺州 河池 来宾 崇左',
  '海南 Hainan': '海口 三亚 三沙 儋州',
  '四川 Sichuan':
    '成都 自贡 攀枝花 泸州 德阳 绵阳 广元 遂宁 内江 乐山=Leshan 南充 眉山 宜宾 广安 达州 雅安 巴中 资阳 西昌 康定 都江堰=Dujiangyan',
  '贵州 Guizhou': '贵阳 六盘水 遵义 安顺 毕节 铜仁 凯里 都匀=Duyun 兴义',
  '云南 Yunnan':
    '昆明 曲靖 玉溪 保山 昭通 丽江 普洱 临沧 楚雄 大理 蒙自 文山 景洪 香格里拉=Shangri-La',
  '西藏 Tibet Xizang':
    '拉萨=Lhasa 日喀则=Shigatse 昌都=Qamdo 林芝=Nyingchi 山南=Shannan 那曲=Nagqu',
  '陕西 Shaanxi': '西安 铜川 宝鸡 咸阳 渭南 延安 汉中 榆林 安康 商洛',
  '甘肃 Gansu': '兰州 嘉峪关 金昌 白银 天水 武威 张掖 平凉 酒泉 庆阳 定西 陇南 临夏 敦煌',
  '青海 Qinghai': '西宁 海东 格尔木=Golmud 玉树',
  '宁夏 Ningxia': '银川 石嘴山 吴忠 固原 中卫',
  '新疆 Xinjiang':
    '乌鲁木齐=Urumqi 克拉玛依=Karamay 吐鲁番=Turpan 哈密 昌吉 库尔勒=Korla 阿克苏=Aksu 喀什=Kashgar 和田=Hotan 伊宁 塔城 阿勒泰=Altay 石河子',
};

/** The geocoder has few districts and regions, but people name these without their city. */
const PARTS_OF_CITIES = {
  北京: '海淀 朝阳区 东城区 西城区 丰台 石景山 昌平 顺义 中关村 天安门',
  上海: '浦东 徐汇 黄浦 静安 虹口 杨浦 闵行 陆家嘴 外滩',
  景洪: '西双版纳',
  延吉: '延边',
  伊宁: '伊犁',
};

export interface Province {
  name: string;
  aliases: string[];
  capital: string;
}

export interface ChineseCity {
  name: string;
  latin: string;
  province: Province;
}

export const provinces = new Map<string, Province>();
export const chineseCities = new Map<string, ChineseCity>();

for (const [names, list] of Object.entries(DIVISIONS)) {
  const aliases = names.split(' ').map(foldName);
  const cities = list.split(' ').map((entry) => entry.split('=') as [string, string?]);
  const province = { name: aliases[0] ?? '', aliases, capital: cities[0]?.[0] ?? '' };
  for (const alias of aliases) provinces.set(alias, province);
  for (const [name, latin = romanize(name)] of cities) {
    chineseCities.set(name, { name, latin, province });
  }
}

for (const [name, parts] of Object.entries(PARTS_OF_CITIES)) {
  for (const part of parts.split(' '))
    chineseCities.set(part, chineseCities.get(name) as ChineseCity);
}

/** Reads a province as a geocoder writes it: 浙江省, Zhejiang Sheng, Xinjiang Uygur. */
export function provinceOf(region: string): Province | undefined {
  const folded = foldName(region);
  return [...provinces].find(([alias]) => folded.startsWith(alias))?.[1];
}
