import type { Report } from '@/lib/core/report/report';
import type { Run } from './read-run';
import type { Resolved } from './resolve-reference';

const NAMES_A_TIME =
  /\p{Nd}|\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?|(mon|tues|wednes|thurs|fri|satur|sun)day)\b|[一二三四五六七八九十]月|周[一二三四五六日]/iu;
/** With these a sentence says more of its values than what they are. */
const JUDGES =
  /\b(up|down|r[io]s(e|es|en|ing)|f[ae]ll(s|en|ing)?|gr[eo]w(s|n|ing)?|drop\w*|[id]n?e?creas\w+|declin\w+|improv\w+|jump\w*|surg\w+|soar\w*|plung\w+|collaps\w+|slump\w*|peak\w*|wors\w+|better|more|less|fewer|than|above|below|over|under|only|just|exceed\w*|doubl\w+|half|twice|almost|nearly|flat|stable|unchanged|high|low|strong|weak|record|met|miss\w*|ahead|behind|at (most|least))\b|[增涨升降减跌超仅只]|[高低多少大小]于|高达|下滑|回落|翻倍|持平|不足|不到|达标|一半|接近|新[高低]/i;
/** These hold for as long as the row keeps its rank. */
const RANKS =
  /\b(le(ads?|d)|top|first|last(?! (week|month|quarter|year))|most|least|\w{3,}est|best|worst)\b|最[高低多少大小]|领先|第一|居首|垫底/i;
const PLAIN = new Set(
  'a an the is are was were be been has have had there we our it its this that these of in on at by for from to with and all across so far per came come comes stand stands stood made took total totals totalled totaled amount amounts amounted reached account accounts accounted last week month quarter year now currently'.split(
    ' ',
  ),
);
const PLAIN_HAN = /[的是为有共计合总了在和与及其中元个笔件条单人次本上周月年目前当占达到约区]/g;

export const claimsSomething = (title: string) =>
  NAMES_A_TIME.test(title) || JUDGES.test(title) || RANKS.test(title);

/** The names of the steps whose arguments the model typed, and of those that are made from them. */
function typedNames({ steps }: Report): Set<string> {
  const names = new Set<string>();
  for (const { as, typed, args } of steps) {
    const words = `${args.sql ?? ''}`.match(/[\p{L}\d_]+/gu) ?? [];
    if (as && (typed || words.some((word) => names.has(word)))) names.add(as);
  }
  return names;
}

export interface Bound {
  /** The reference as it is written, and its table. */
  whole: string;
  table: string;
  now: Resolved;
}

/** Whether a sentence that was written about another run can stand over this one. In doubt it can't. */
export function sentenceChecker({ report, named }: Run) {
  const typed = typedNames(report);
  const columns = [...named.values()].flatMap(
    ({ table }) => table?.columns.map(({ name }) => name) ?? [],
  );
  const ownWords = JSON.stringify([report.title, report.steps, columns]).toLowerCase();

  /** Beyond the names of its rows and columns, it has words that may draw a conclusion. */
  function saysMore(sentence: string, bound: Bound[]): boolean {
    const known = ownWords + bound.map(({ whole }) => whole.toLowerCase()).join();
    const rest = sentence.toLowerCase().replace(new RegExp(RANKS, 'g'), ' ');
    const words = (rest.match(/[a-z]{2,}/g) ?? []).filter(
      (word) => !PLAIN.has(word) && !known.includes(word.replace(/(s|ed|ing)$/, '')),
    );
    const han = (rest.replace(PLAIN_HAN, '').match(/\p{sc=Han}/gu) ?? []).filter(
      (one) => !known.includes(one),
    );
    return JUDGES.test(sentence) || words.length + han.length / 3 > 1.5;
  }

  return (sentence: string, bound: Bound[]): boolean => {
    if (bound.length === 0 || NAMES_A_TIME.test(sentence)) return false;
    let hasChanged = false;
    for (const { whole, table, now } of bound) {
      if (now.fault || typed.has(table)) return false;
      const [value, rank, subject] = report.written?.values[whole] ?? [];
      if (value === undefined) continue;
      if (rank !== now.rank || subject !== now.subject || Math.sign(value) !== Math.sign(now.value))
        return false;
      hasChanged ||= value !== now.value;
    }
    return !hasChanged || !saysMore(sentence, bound);
  };
}
