import { chineseCities, provinces } from '@/lib/tools/weather/places/china';
import { hasHan } from '@/lib/tools/weather/places/names';
import { isKnownLatinCity } from '@/lib/tools/weather/places/read-latin';
import { countries, isRegion } from '@/lib/tools/weather/places/regions';
import { worldCities } from '@/lib/tools/weather/places/world-cities';

const MAX_PLACES = 6;

const CHINESE_FILLER =
  `天气预报 天气 气温 温度 温差 湿度 风力 风速 预报 气候 空气 下雨 下雪 有雨 有雪 降雨 降温 刮风 晴天 带伞 雨伞
  今天 今日 今晚 明天 明日 明早 明晚 大后天 后天 现在 目前 此刻 当前 当地 本地 最近 未来 接下来 这几天 几天 这周 本周 下周 一周 周末 早上 上午 中午 下午 晚上
  时间 时区 时差 几点钟 几点 几号 几月 日期 星期几 周几 多少度 多少 几度 华氏度 华氏 摄氏度 摄氏 怎么样 怎样 咋样 如何 什么 情况 状况 分别 各自
  请问 请 麻烦 帮我 帮忙 给我 告诉我 告诉 我想 我们 我 你好 您好 你 他 她 知道 了解 查询 查查 查看 查 看看 看 一下 对比 比较 相比 哪个 哪里 哪儿 城市
  那里 那边 那儿 那么 这里 这边 这儿 这个 顺便 另外 然后 同时 换成 改成 显示 表示 需要 适合 可以 应该 打算 准备 出差 出门 旅游 旅行 谢谢 是否 是不是 会不会 要不要 有没有
  冷不冷 热不热 好不好 暖和 凉快 的 呢 吗 吧 啊 呀 了 那 在 去 到 是 会 要 用 再 更 最 穿 冷 热 好 还 也 都 有 想`.split(
    /\s+/,
  );

const ENGLISH_FILLER = new Set(
  `a about also am an any anything are at be both bring by can celsius check chilly city cold colder
  compare conditions could current currently date day days degrees do does fahrenheit f c for forecast
  get give go going good hello here hey hi hot hotter how how's hows humid humidity i i'm if in instead is it
  it's its jacket know let like local look looking looks me morning much my near need next now of ok okay
  on or out outside over please rain raining rainy right same should show snow snowing so sunny take tell
  temp temperature temperatures than thanks that the then there there's this time to today tomorrow tonight too umbrella
  use want warm warmer we wear weather week weekend what what's whats when where which who why will wind windy with
  would you after afternoon evening monday tuesday wednesday thursday friday saturday sunday`.split(
    /\s+/,
  ),
);

const CHINESE_NAMES = new Set(
  [chineseCities, provinces, worldCities, countries]
    .flatMap((set) => [...set.keys()])
    .filter(hasHan),
);
const CHINESE_JOINERS = ['以及', '还有', '还是', '和', '与', '跟', '及', '比'];
const JOINER = new RegExp(`^(${CHINESE_JOINERS.join('|')}|and|or|vs|versus|[,、&/])$`, 'i');
const SPAN_OF_DAYS = '[\\d一两二三四五六七几]+[天个]|(?:周|星期)[一二三四五六日天]';

/** Longest first, so that 呼和浩特 is not cut at 和, nor 成都 at 都. */
const WORDS = [...CHINESE_NAMES, ...CHINESE_FILLER, ...CHINESE_JOINERS].sort(
  (a, b) => b.length - a.length,
);
const TOKEN = new RegExp(
  `${SPAN_OF_DAYS}|${WORDS.join('|')}|(?:St|Mt)\\.|D\\.C\\.|[\\p{Script=Latin}][\\p{Script=Latin}'’-]*|\\S`,
  'gu',
);
const CHINESE_BREAK = new RegExp(`^(${SPAN_OF_DAYS}|${CHINESE_FILLER.join('|')})$`);

/** A run of words that are not the stuff of questions, so may be a place. */
interface Phrase {
  text: string;
  known: boolean;
  before: string;
  after: string;
}

/**
 * Finds places by what is left when the words of a question are taken away, so any city will do.
 * Known names and "in …" only settle which leftovers to believe.
 */
export function findPlaces(text: string): string[] {
  const lists: Phrase[][] = [];
  let previous: Phrase | undefined;
  for (const phrase of phrasesOf(text.normalize('NFKC'))) {
    const joined = previous && JOINER.test(previous.after) && JOINER.test(phrase.before);
    if (previous && phrase.before === ',' && joined && isQualifier(phrase.text, previous.text)) {
      Object.assign(previous, { text: `${previous.text}, ${phrase.text}`, after: phrase.after });
      continue;
    }
    // A Chinese comma ends a clause more often than it continues a list.
    const newClause =
      phrase.before === ',' && hasHan(phrase.text) && phrase.known !== previous?.known;
    if (joined && !newClause) lists.at(-1)?.push(phrase);
    else lists.push([phrase]);
    previous = phrase;
  }

  const sure = lists.filter((list) => list.some((phrase) => phrase.known || isProperName(phrase)));
  const chosen =
    sure.length > 0 ? sure : lists.filter((list) => list.some(isPlausible)).slice(0, 1);
  return [...new Set(chosen.flat().map((phrase) => phrase.text))].slice(0, MAX_PLACES);
}

export function isKnownPlace(text: string): boolean {
  return hasHan(text) ? CHINESE_NAMES.has(text.replace(/市$/, '')) : isKnownLatinCity(text);
}

function phrasesOf(text: string): Phrase[] {
  const tokens = text.match(TOKEN) ?? [];
  const phrases: Phrase[] = [];
  let start = 0;
  for (const [index, token] of [...tokens, '?'].entries()) {
    if (isNameWord(token, tokens[index - 1], index > start)) continue;
    const words = tokens.slice(start, index);
    const firstKnown = words.findIndex((word) => CHINESE_NAMES.has(word));
    const name = hasHan(words.join(''))
      ? words.slice(Math.max(0, firstKnown)).join('')
      : words.join(' ').replace(/['’]s$/, '');
    const known = firstKnown >= 0 || (isKnownLatinCity(name) && name !== 'nice');
    if (name.length > 1)
      phrases.push({ text: name, known, before: tokens[start - 1] ?? '', after: token });
    start = index + 1;
  }
  return phrases;
}

function isNameWord(token: string, before: string | undefined, inName: boolean): boolean {
  if (hasHan(token)) return !CHINESE_BREAK.test(token) && !JOINER.test(token);
  if (!/^\p{L}/u.test(token)) return false;
  // Mexico City, and Portland, OR.
  if ((inName && /^city$/i.test(token)) || (before === ',' && /^[A-Z]{2}$/.test(token)))
    return true;
  return !JOINER.test(token) && !ENGLISH_FILLER.has(token.toLowerCase().replace('’', "'"));
}

const isQualifier = (text: string, city: string) =>
  !hasHan(text) &&
  isRegion(text) &&
  !isRegion(city.split(', ')[1] ?? '') &&
  (!isKnownLatinCity(text) || /^(la|d\.?c\.?)$/i.test(text));

const isProperName = ({ text, before }: Phrase) =>
  /^\p{Lu}/u.test(text) && /^(in|for|at|about|and|to|of|is|compare)$/i.test(before);

function isPlausible({ text, before, after }: Phrase): boolean {
  if (hasHan(text)) return text.length <= 16;
  const besideTopic = /^(weather|forecast|temperature|time)$/i;
  return (
    /^(in|for|at)$/i.test(before) ||
    besideTopic.test(before) ||
    besideTopic.test(after) ||
    hasHan(after)
  );
}
