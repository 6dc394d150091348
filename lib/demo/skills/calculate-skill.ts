import { demoMessages } from '@/lib/i18n/messages/demo';
import type { Calculation } from '@/lib/tools/calculate/evaluate';
import { groupDigits } from '@/lib/tools/calculate/group-digits';
import { readTokens } from '@/lib/tools/calculate/read-tokens';
import { plain } from '../markdown';
import { answerEach, type Skill } from '../skill';

const ASKING =
  /请问|请|帮我|计算|算一?[下算]|算|等于|是?多少|几|[?？。:：]|\b(what['’]s|what is|how much is|calculate|compute|work out|please|exactly)\b|\.$/gi;
const SPOKEN: [RegExp, string][] = [
  [/乘以?|的(?=\s*[\d.]+[%％])|times|multiplied by/gi, '×'],
  [/除以|divided by/gi, '÷'],
  [/加上?|plus/gi, '+'],
  [/减去?|minus/gi, '-'],
  [/\s*的\s*(\d+)\s*次方/g, '^$1'],
];
const OPERATOR = /^([-+*/^%!√]|mod|sqrt|ln|log\d*|exp|pow|round|abs|min|max|floor|ceil)$/;
const OPERAND = /^(\.?\d.*|[(),万亿]|pi|e)$/;

/** The question must be nothing but arithmetic, once its polite words are gone. */
function expressionOf(text: string): string | undefined {
  const expression = SPOKEN.reduce(
    (rest, [words, sign]) => rest.replace(words, sign),
    text.replace(ASKING, ''),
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
