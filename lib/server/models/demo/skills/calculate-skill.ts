import { groupDigits } from '@/lib/core/i18n/group-digits';
import type { Calculation } from '@/lib/tools/calculate/evaluate';
import { readTokens } from '@/lib/tools/calculate/read-tokens';
import { demoMessages } from '../language/demo-messages';
import { plain } from '../language/markdown';
import { inFigures, NUMBER } from '../language/numbers';
import type { Skill } from './skill';

const OPENING =
  /^((please )?(what['’]s|what is|how much is|calculate|compute|work out)|(请问?)?(帮我)?(计算|算一?[下算]?)?)[:：]?/i;
const CLOSING = /((等于|[是得])几|(等于|是)?多少钱?|等于)?[?？。.]?$/;
const DATE = /\d{4}([-/])\d\d?\1\d/;
const PERCENT = new RegExp(`百分之(${NUMBER})`, 'g');
const SPOKEN: [RegExp, string][] = [
  [/\s*percent\b/gi, '%'],
  [/^\s*([\d.]+%) off (?:of )?([$£€]?[\d,.]+)\s*$/i, '$2 - $1'],
  [/% tip on/i, '% of'],
  [/^\s*([\d,.]+)\s*[元块]?\s*打\s*([1-9])\s*折\s*$/, '$1×0.$2'],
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
const OPERAND = /^(\.?\d.*|[()万亿]|pi|e)$/;

/** The question must be nothing but arithmetic, once its polite words are gone. */
function expressionOf(text: string): string | undefined {
  const figures = inFigures(text.replace(OPENING, '').replace(CLOSING, '').replace(PERCENT, '$1%'));
  const expression = SPOKEN.reduce(
    (rest, [words, sign]) => rest.replace(words, sign),
    figures,
  ).trim();
  // Commas are the tool's to read, or to refuse.
  const tokens = readTokens(expression.replace(/[,，]/g, ' '));
  const isArithmetic =
    /\d/.test(expression) &&
    !DATE.test(expression) &&
    tokens.some((token) => OPERATOR.test(token)) &&
    tokens.every((token) => OPERATOR.test(token) || OPERAND.test(token));
  return isArithmetic ? expression : undefined;
}

export const calculateSkill: Skill<{ expression: string }, Calculation> = ({ text, locale }) => {
  const expression = expressionOf(text);
  if (!expression) return;
  const { rounded, exact } = demoMessages[locale].calculate;
  return {
    tool: 'calculate',
    inputs: [{ expression }],
    answer: ([{ result }]) =>
      (result.rounded ? rounded : exact)(plain(expression), groupDigits(result.result)),
  };
};
