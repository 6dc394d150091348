import { demoMessages } from '@/lib/i18n/messages/demo';
import { groupDigits } from '@/lib/tools/calculate/group-digits';
import type { Conversion } from '@/lib/tools/currency/conversion';
import { formatLocal } from '@/lib/tools/time/format-local';
import { NUMBER, readNumber } from '../numbers';
import { answerEach, type Skill } from '../skill';

const NAMES = Object.entries({
  HKD: '港[币元]|hong kong dollars?|hk\\$',
  SGD: '新加坡元|新币|singapore dollars?',
  AUD: '澳元|澳币|australian dollars?',
  CAD: '加元|加币|canadian dollars?',
  USD: '美[元金]|(?:us )?dollars?|\\$',
  EUR: '欧元|euros?|€',
  GBP: '英镑|(?:british )?pounds?(?: sterling)?|£',
  JPY: '日元|yen',
  KRW: '韩元|korean won',
  CHF: '瑞士法郎|swiss francs?',
  THB: '泰铢|baht',
  INR: '卢比|rupees?',
  CNY: '元?人民币|yuan|renminbi|rmb|(?<=[\\d万亿] ?)[元块]',
});
const CURRENCY = new RegExp(
  `(?<![a-z])(?:${NAMES.map(([code, names]) => `(${code}|${names})`).join('|')})(?![a-z])`,
  'gi',
);
const AMOUNT = new RegExp(`(${NUMBER})\\s*(万|亿|k\\b|million)?`, 'i');
const CONVERTS = /[换兑折合]|多少|等于|汇率|\b(in|into|to|convert|how|rate)\b|[/=]/i;

/** Each currency named, in order, with the one that the amount is in first. */
function currenciesOf(text: string): string[] {
  const found = [...text.matchAll(CURRENCY)];
  const codes = found.flatMap((match) => NAMES[match.slice(1).findIndex(Boolean)]?.[0] ?? []);
  const isAskedBackwards = /how many/i.test(text) && text.search(/\d/) > (found[0]?.index ?? 0);
  return [...new Set(isAskedBackwards ? codes.reverse() : codes)];
}

export const currencySkill: Skill<
  { amount: number; from?: string; to: string },
  Omit<Conversion, 'source'> & { source: string }
> = {
  tool: 'convert_currency',
  claims: (text) => CONVERTS.test(text) && currenciesOf(text).length > 1,

  plan({ text }) {
    const [from, ...targets] = currenciesOf(text);
    const [, digits = '1', scale] = text.normalize('NFKC').match(AMOUNT) ?? [];
    return targets.map((to) => ({ amount: readNumber(digits, scale), from, to }));
  },

  answer: ({ locale }, outcomes) =>
    answerEach(outcomes, locale, ({ amount, from, converted, to, rate, date }) => {
      const words = demoMessages[locale].currency;
      const sum = words.sum(
        `${groupDigits(String(amount))} ${from}`,
        `${groupDigits(converted)} ${to}`,
        rate,
      );
      return (
        sum + (date ? words.dated(formatLocal(date, locale, { dateStyle: 'long' })) : words.sample)
      );
    }),
};
