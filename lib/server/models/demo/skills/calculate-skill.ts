import { groupDigits } from '@/lib/core/i18n/group-digits';
import type { Calculation } from '@/lib/tools/calculate/evaluate';
import { readTokens } from '@/lib/tools/calculate/read-tokens';
import { demoMessages } from '../language/demo-messages';
import { plain } from '../language/markdown';
import { inFigures, NUMBER } from '../language/numbers';
import { answerEach, type Skill } from './skill';

const ASKING =
  /请问|请|帮我|计算|算一?[下算]|算|(等于|[是得])几|等于|是?多少钱?|[?？。]|(?<!\d)[:：]|\b(what['’]s|what is|how much is|calculate|compute|work out|please|exactly)\b|\.$/gi;
const PERCENT = new RegExp(`百分之(${NUMBER})`, 'g');
const SPOKEN: [RegExp, string][] = [
  [/\s*percent\b/gi, '%'],
  [/^\s*([\d.]+%) off (?:of )?([$£€]?[\d,.]+)\s*$/i, '$2 - $1'],
  [/% tip on/i, '% of'],
  [/[元块]?\s*打\s*(\d)\.?(\d?)\s*折/g, '×0.$1$2'],
  [/(?:the )?square root of |根号/gi, '√'],
  [/的平方(?!根)| squared/gi, '^2'],
  [/的立方(?!根)| cubed/gi, '^3'],
  [/ to the power of /gi, '^'],
  [/乘以?|的(?=\s*[\d.]+[%％])|times|multiplied by/gi, '×'],
  [/除以|divided by/gi, '÷'],
  [/加上?|plus/gi, '+'],
  [/减去?|负|minus/gi, '-'],
  [/\s*的\s*(\d+)\s*次方/g, '^$1'],
];
const OPERATOR = /^([-+*/^%!√]|mod|sqrt|ln|log\d*|exp|pow|round|abs|min|max|floor|ceil)$/;
const OPERAND = /^(\.?\d.*|[(),万亿]|pi|e)$/;

/** The question must be nothing but arithmetic, once its polite words are gone. */
function expressionOf(text: string): string | undefined {
  const figures = inFigures(text.replace(ASKING, '').replace(PERCENT, '$1%'));
  const expression = SPOKEN.reduce(
    (rest, [words, sign]) => rest.replace(words, sign),
    figures,
  ).trim();
  const tokens = readTokens(expression);
  const isArithmetic =
    /\d/.test(expression) &&
    tokens.some((token) => OPERATOR.test(token)) &&
    tokens.every((token) => OPERATOR.test(token) || OPERAND.test(token));
  return isArithmetic ? expression : undefined;
}

export const calculateSkill: Skill<{ expression?: string }, Calculation> = {
  tool: 'calculate',
  claims: (text) => expressionOf(text) !== undefined,
  plan: ({ text }) => [{ expression: expressionOf(text) }],
  answer: ({ locale }, outcomes) =>
    answerEach(outcomes, locale, ({ result, rounded }, { expression = '' }) => {
      const words = demoMessages[locale].calculate;
      return (rounded ? words.rounded : words.exact)(plain(expression), groupDigits(result));
    }),
};
