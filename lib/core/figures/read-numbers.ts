/** A number as an answer writes it. */
export interface WrittenNumber {
  /** Its place in the text, with its sign, currency and unit. */
  start: number;
  end: number;
  value: number;
  /** Its digits without grouping, before any unit multiplies them. */
  digits: string;
  /** What its last digit is worth. It stands for anything within half of that. */
  step: number;
  /** What `k` or 万 multiplied it by, and that word. */
  scale: number;
  unit: string;
  isPercent: boolean;
  /** It has no sign, but its sentence speaks of a loss or a fall. */
  mayBeNegative: boolean;
  /** 1 after "over", and -1 after "nearly": the value lies on that side of it. */
  lean: number;
  /** Dates, times, ids and ordinals are numbers, but no figures. */
  isFigure: boolean;
}

const SCALES: Record<string, number> = {
  ...{
    k: 1e3,
    thousand: 1e3,
    千: 1e3,
    万: 1e4,
    十万: 1e5,
    百万: 1e6,
    千万: 1e7,
    亿: 1e8,
    万亿: 1e12,
  },
  ...{ m: 1e6, mn: 1e6, million: 1e6, b: 1e9, bn: 1e9, billion: 1e9, trillion: 1e12 },
};

const NUMBER = new RegExp(
  [
    String.raw`(?<minus>(?<![\da-z%)-])-)?(?<currency>(?:US|HK|CN|A|C|S)?\p{Sc} ?|(?:USD|CNY|RMB|EUR|GBP|JPY) ?)?(?<inner>(?<=\p{Sc})-)?`,
    String.raw`(?<whole>\d{1,3}(?:[,\u202f\u2009]\d{3})+(?!\d)|\d+)(?:\.(?<fraction>\d+))?`,
    String.raw`(?<unit> ?(?:万亿|[十百千]?万|亿|千(?![克米瓦卡])|%|个?百分点|(?:thousand|[mb]illion|trillion|percentage points?|per ?cent|pp|[mb]n?|k)\b))?`,
    String.raw`(?:(?<=亿)(?<myriads>\d{1,4})万|(?<=万)(?<thousands>\d)千|(?<=万)(?<ones>\d{4}))?`,
  ].join(''),
  'giu',
);

const MONTH = `(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)`;
const DAY = String.raw`(?:[0-2]?\d|3[01])(?![\d%]|[.,]\d)`;
const NAMED = String.raw`order|ticket|issue|invoice|id|no\.|number|sku|room|step|page|row|line|version|week|section|table|tier|top|http|status|port|chapter|clause|rank`;

const NO_FIGURE = new RegExp(
  [
    // Dates, times and periods.
    String.raw`(?<![\d.,])(?:19|20)\d\d[-/]\d\d?(?:[-/]\d\d?)?(?!\d|[.,]\d)|\d+(?:[./]\d+){2,}|\d\d?:\d\d(?::\d\d)?(?:\.\d+)?|(?:UTC|GMT) ?[+-]\d+`,
    String.raw`\b${MONTH}\.? ${DAY}(?: ?[-–] ?${DAY})?|(?<![\d.,])(?:${DAY} ?[-–] ?)?${DAY} ${MONTH}\b|\d\d? ?[ap]\.?m\b`,
    String.raw`(?<![\d.,])(?:\d{4} ?年|(?:\d\d? ?[-–~至到] ?)?\d\d? ?(?:月|日(?!元)|号|点|季度))|(?<![\d.,\p{Sc}])(?:199\d|20[0-4]\d)(?![\d%]|[.,]\d| ?[元万亿个笔条件人单次])`,
    String.raw`\b\d+-(?:day|week|month|year|hour)\b|(?:\b(?:next|last|past) |未来|过去|最?近) ?\d+ ?(?:days|weeks|months|years|hours|天|周|个月|年|小时)`,
    // Ids, codes, addresses and ordinals.
    String.raw`(?<![a-z])(?!(?:USD|CNY|RMB|EUR|GBP|JPY|x)\d)[a-z]+[-_]?\d[\w-]*(?:\.\d+)*|[#№]\d+|https?:\/\/[!-~]+|(?<![\d.,])0\d+|\d+(?:st|nd|rd|th)\b|\d+(?:-\d+){2,}`,
    String.raw`\b(?:${NAMED}) \d+(?![\d%]|[.,]\d)|(?:第|(?<![目当之此以提年月周天日])前|编号|单号|ID)[:：]? ?\d+(?![\d%]|[.,]\d)|^\s*\d+[.)、](?!\d)|\[\^?\d+\]`,
  ].join('|'),
  'gimu',
);

const FALLS =
  /\b(?:loss|lost|down|fell|fall|drop|decl[i]n|decreas|less|lower|fewer|deficit|below|under|minus|negative|short|shr[au]nk|owe|refund|credit|behind|slip|reduc|dip|contracted)|[降减亏跌负少低退欠缩滑↓▼]|零下|赤字/i;
const RISES =
  /(?:\b(?:up|r[io]se\w*|gr[eo]w\w*|increas\w+|gain\w*|jump\w*|climb\w*)\b|[增涨升↑▲])[^\d,，]{0,12}$/i;
const OVER = /(?:over|more than|超过|逾) ?$/i;
const NEARLY = /(?:nearly|almost|(?<![最附])近) ?$/i;
const RANGE = /^ ?[-–~至到] ?\p{Sc}?[\d,.]+( ?(?:%|万|亿|million|billion|[kMB]\b))/u;
const ROUGHLY =
  /(?:about|around|roughly|nearly|almost|approx\w*\.?|some|over|close to|[~≈约近逾]|大概|超过) ?$/i;

/** Each of these is as long as what it replaces, so places in the text still hold. */
const halfWidth = (text: string) =>
  text
    .replace(/[０-９％－＄]|(?<=[０-９])[，．](?=[０-９])/g, (one) => one.normalize('NFKC'))
    .replace(/−|(?<=^|[\s(（|])–(?=[\p{Sc}\d])/gu, '-');

export function readNumbers(written: string): WrittenNumber[] {
  const text = halfWidth(written);
  const excluded = [...text.matchAll(NO_FIGURE)];
  let next = 0;
  return [...text.matchAll(NUMBER)].map(({ 0: token, index: start, groups = {} }) => {
    const { minus, inner, currency, whole = '', fraction = '', myriads, thousands, ones } = groups;
    const end = start + token.length;
    const unit = (groups.unit ?? RANGE.exec(text.slice(end, end + 40))?.[1] ?? '').trim();
    const digits = whole.replace(/\D/g, '') + (fraction && `.${fraction}`);
    // 5m is metres or minutes, unless it is money.
    const scale = (/^[mb]$/.test(unit) && !currency ? undefined : SCALES[unit.toLowerCase()]) ?? 1;
    const rest = Number(myriads ?? 0) * 1e4 + Number(thousands ?? 0) * 1e3 + Number(ones ?? 0);
    const before = text.slice(Math.max(0, start - 60), start);
    const after = text.slice(end, end + 24);
    const isOver = OVER.test(before) || /^ ?[多余]/.test(after);
    const isRough = isOver || ROUGHLY.test(before) || /^ ?\S?(?:左右|上下|[多余])/.test(after);
    // "About 100" is not 60.
    const roundest = Math.floor(Math.log10(Math.max(1, Number(digits) / 4)));
    const zeros =
      isRough && !fraction ? Math.min(roundest, /0*$/.exec(digits)?.[0].length ?? 0) : 0;
    const sentence = `${before.replace(/.*(?:[.;!?]\s|[。；！？\n])/s, '')} ${after.replace(/[.,;。，；\n].*/s, '')}`;

    const digitsAt = start + token.indexOf(whole);
    const endOf = (match?: RegExpExecArray) => (match ? match.index + match[0].length : Infinity);
    while (endOf(excluded[next]) <= digitsAt) next++;
    return {
      start,
      end,
      value: (minus || inner ? -1 : 1) * (Number(`${digits}e${Math.log10(scale)}`) + rest),
      digits,
      lean: isOver ? 1 : -Number(NEARLY.test(before)),
      step: ones ? 1 : myriads ? 1e4 : thousands ? 1e3 : scale * 10 ** (zeros - fraction.length),
      scale,
      unit,
      isPercent: /%|cent|pp|百分点/i.test(unit),
      mayBeNegative:
        !minus &&
        !inner &&
        !RISES.test(before) &&
        (FALLS.test(sentence) || (before.endsWith('(') && after.startsWith(')'))),
      isFigure: Boolean(currency) || (excluded[next]?.index ?? Infinity) > digitsAt,
    };
  });
}
