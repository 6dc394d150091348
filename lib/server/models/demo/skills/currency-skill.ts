import { groupDigits } from '@/lib/core/i18n/group-digits';
import type { Conversion } from '@/lib/tools/currency/conversion';
import { formatLocal } from '@/lib/tools/time/format-local';
import { demoMessages } from '../language/demo-messages';
import { inFigures, NUMBER, readNumber } from '../language/numbers';
import { answerEach, type Skill } from './skill';

const NAMES = Object.entries({
  HKD: '港[币元]|hong kong dollars?|hk\\$',
  SGD: '新加坡元|新币|singapore dollars?',
  AUD: '澳元|澳币|australian dollars?',
  CAD: '加元|加币|canadian dollars?',
  NZD: '新西兰元|纽币|new zealand dollars?',
  TWD: '新?台币|taiwan dollars?',
  USD: '美[元金刀]|(?:us |american |(?<![a-z]{4}an ))dollars?|bucks?|\\$',
  EUR: '欧元|euros?|€',
  GBP: '英镑|(?:british )?pounds?(?: sterling)?|quid|£',
  JPY: '日[元币]|(?:japanese )?yen',
  KRW: '韩[元币]|korean won',
  CHF: '瑞士法郎|swiss francs?',
  THB: '泰铢|baht',
  INR: '卢比|rupees?',
  CNY: '元?人民币|(?:chinese )?yuan|renminbi|rmb|(?<=\\d ?)[元块]钱?',
});
const CURRENCY = new RegExp(
  `(?<![a-z])(?:${NAMES.map(([code, names]) => `(${code}|${names})`).join('|')})(?![a-z])`,
  'gi',
);
const AMOUNT = new RegExp(NUMBER, 'g');
/** An amount that is vague or in English words, or a day other than today. */
const UNREAD =
  /(?<![a-z])NaN|[几数]\d|[半百千万亿]|昨|前天|[去前]年|上个?[周月]|\b(two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|(hundred|thousand|[mb]illion)s?|grand|dozen|half|few|yesterday|last|ago)\b/i;
const CONVERTS = /[换兑折合]|多少|等于|汇率|\b(in|into|to|convert|how|rate)\b|[/=]/i;

/** 一下 is no amount, and 块 in 100块美元 is no currency. */
const tidy = (text: string) =>
  inFigures(text.normalize('NFKC').replace(/一[下共]|块(?=[美欧日港韩英澳加])/g, ''));

function currenciesOf(text: string) {
  return [...text.matchAll(CURRENCY)].map((match) => ({
    code: NAMES[match.slice(1).findIndex(Boolean)]?.[0] ?? '',
    before: text.slice(0, match.index).trimEnd(),
    after: text.slice(match.index + match[0].length).trimStart(),
  }));
}

/** No conversion at all, unless there is no amount or just one, which stands beside its currency. */
function conversionsOf(text: string) {
  const [amount, another] = text.match(AMOUNT) ?? [];
  if (another || UNREAD.test(text)) return [];
  const named = currenciesOf(text);
  const source = amount
    ? (named.find(({ before }) => before.endsWith(amount)) ??
      named.find(({ after }) => /^[\d,.]+(?![\d,.a-z多几])/i.test(after)))
    : named.at(/how many/i.test(text) ? -1 : 0);
  if (!source) return [];
  const targets = new Set(named.map(({ code }) => code).filter((code) => code !== source.code));
  return [...targets].map((to) => ({ amount: readNumber(amount ?? '1'), from: source.code, to }));
}

export const currencySkill: Skill<
  { amount: number; from?: string; to: string },
  Omit<Conversion, 'source'> & { source: string }
> = {
  tool: 'convert_currency',
  claims: (text) =>
    CONVERTS.test(text) && new Set(currenciesOf(tidy(text)).map(({ code }) => code)).size > 1,

  plan: ({ text }) => conversionsOf(tidy(text)),

  answer: ({ locale }, outcomes) =>
    outcomes.length === 0
      ? demoMessages[locale].currency.unread
      : answerEach(outcomes, locale, ({ amount, from, converted, to, rate, date }) => {
          const words = demoMessages[locale].currency;
          const sum = words.sum(
            `${groupDigits(String(amount))} ${from}`,
            `${groupDigits(converted)} ${to}`,
            rate,
          );
          return (
            sum +
            (date ? words.dated(formatLocal(date, locale, { dateStyle: 'long' })) : words.sample)
          );
        }),
};
