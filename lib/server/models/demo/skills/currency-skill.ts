import { groupDigits } from '@/lib/core/i18n/group-digits';
import type { Conversion } from '@/lib/tools/currency/conversion';
import { formatLocal } from '@/lib/tools/time/format-local';
import { demoMessages } from '../language/demo-messages';
import { NUMBER, readNumber } from '../language/numbers';
import { readForm } from '../language/read-form';
import type { Skill } from './skill';

const NAMES = Object.entries({
  HKD: '港[币元]|hong kong dollars?|hk\\$',
  SGD: '新加坡元|新币|singapore dollars?',
  AUD: '澳元|澳币|australian dollars?',
  CAD: '加元|加币|canadian dollars?',
  NZD: '新西兰元|纽币|new zealand dollars?',
  TWD: '新?台币|taiwan dollars?',
  USD: '美[元金刀]|(?:us |american )?dollars?|bucks?|\\$',
  EUR: '欧元|euros?|€',
  GBP: '英镑|(?:british )?pounds?(?: sterling)?|quid|£',
  JPY: '日[元币]|(?:japanese )?yen',
  KRW: '韩[元币]|korean won',
  CHF: '瑞士法郎|swiss francs?',
  THB: '泰铢|baht',
  INR: '卢比|rupees?',
  CNY: '[元块]?人民币|(?:chinese )?yuan|renminbi|rmb|元|块钱?',
});
const NAME = NAMES.map(([code, names]) => `${code}|${names}`).join('|');
const SUMS = [`(?<amount>${NUMBER}) ?(?<from>${NAME})`, `(?<from>[$€£])(?<amount>${NUMBER})`];
const FORMS = SUMS.flatMap((sum) => [
  `(?:convert |how much is |what is |what's )?${sum} (?:in|into|to) (?<to>${NAME})`,
  `how many (?<to>${NAME}) (?:is|are) ${sum}`,
  `${sum} ?(?:能|可以)?(?:换成?|兑换?|是|等于|合)(?:多少)? ?(?<to>${NAME})(?:是多少)?`,
]);

const codeOf = (name = '') =>
  NAMES.find(([code, names]) => new RegExp(`^(?:${code}|${names})$`, 'i').test(name))?.[0];

export const currencySkill: Skill<unknown, Omit<Conversion, 'source'>> = ({ text, locale }) => {
  const read = readForm(text, FORMS);
  if (!read?.amount) return;
  const [amount, from, to] = [readNumber(read.amount), codeOf(read.from), codeOf(read.to)];
  if (Number.isNaN(amount) || from === to) return;

  const words = demoMessages[locale].currency;
  return {
    tool: 'convert_currency',
    inputs: [{ amount, from, to }],
    answer: ([
      {
        result: { converted, rate, date },
      },
    ]) =>
      words.sum(`${groupDigits(String(amount))} ${from}`, `${groupDigits(converted)} ${to}`, rate) +
      (date ? words.dated(formatLocal(date, locale, { dateStyle: 'long' })) : words.sample),
  };
};
