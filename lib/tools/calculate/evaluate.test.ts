import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AppError } from '@/lib/core/errors/app-error';
import { evaluate } from './evaluate';

test.each([
  ['0.1 + 0.2', '0.3'],
  ['9007199254740993 * 3', '27021597764222979'],
  ['2^100', '1267650600228229401496703205376'],
  ['（１２＋３）×４÷５＝', '12'],
  ['¥1,234,567.89 − 1，000', '1233567.89'],
  ['1 000 000 / 8', '125000'],
  ['max(100,200)', '200'],
  ['max(1,200, 3,400)', '3400'],
  ['round(1,234.565, 2)', '1234.57'],
  ['max(100,200,300)', '300'],
  ['max(1,000, 300)', '1000'],
  ['1,000 + max(1, 2) + min(100,200,500)', '1102'],
  ['max(sqrt(10,000),5)', '100'],
  ['10 % (1 + 2)', '1'],
  ['1000 * 5% * (1 + 2)', '150'],
  ['round(-2.5)', '-3'],
  ['15% of 2,400', '360'],
  ['20% x 50', '10'],
  ['1000 * (1 + 5% + 3%)', '1080'],
  ['200 + 10%', '220'],
  ['5% + 3%', '0.08'],
  ['10 % 3', '1'],
  ['7 % -3', '1'],
  ['10 mod 4', '2'],
  ['-2^2', '-4'],
  ['2**3**2', '512'],
  ['2⁻² + 3²', '9.25'],
  ['2(3 + 4)', '14'],
  ['1.5万 + 2亿', '200015000'],
  ['20!', '2432902008176640000'],
  ['√16 + 4^0.5 + log(1000) + log2(8)', '12'],
  ['-0 * 5', '0'],
  ['1e300 * 2', '2e+300'],
])('%s is exactly %s', (expression, result) => {
  expect(evaluate(expression)).toMatchObject({ result, rounded: false });
});

test.each([
  ['2/3', '0.666666666666667'],
  ['sqrt(2)', '1.4142135623731'],
  ['2π', '6.28318530717959'],
  ['exp(1)', '2.71828182845905'],
  ['1.05^30', '4.32194237515066'],
  ['1e300 + 1', '1e+300'],
  ['100!', '9.33262154439442e+157'],
  ['floor(1/3*3)', '1'],
  ['1/3*3 - 1', '0'],
])('%s is about %s, and says so', (expression, result) => {
  expect(evaluate(expression)).toMatchObject({ result, rounded: true });
});

test.each([
  ['1/0', 'no-real-answer'],
  ['sqrt(-1)', 'no-real-answer'],
  ['(1 + 2', 'expression-unfinished'],
  ['1,5 + 2', 'expression-unreadable'],
  ['max(100,200, 300)', 'commas-ambiguous'],
  ['max(1,000,2,000)', 'commas-ambiguous'],
  ['log(1,500)', 'commas-ambiguous'],
  ['1000*5%(1+2)', 'percent-ambiguous'],
  ['20% 50', 'percent-ambiguous'],
  ['10%sqrt(9)', 'percent-ambiguous'],
  ['6/2(1+2)', 'divisor-ambiguous'],
  ['1/2π', 'divisor-ambiguous'],
  ['1½', 'expression-unreadable'],
  ['constructor(1)', 'expression-unreadable'],
  ['9^9^9', 'number-out-of-range'],
  ['1e-99999999999999999', 'number-out-of-range'],
  ['1000000!', 'wrong-operands'],
  ['round(1, 2, 3)', 'wrong-operands'],
  [`${'2^.5+'.repeat(41)}1`, 'too-much-work'],
])('%s is refused as %s', (expression, code) => {
  expect(() => evaluate(expression)).toThrow(expect.objectContaining({ code }));
});

test('any run of tokens gives a number or one of our errors', () => {
  const token = fc.constantFrom(
    ...'1 0 .5 1e999 99999 + - * / ^ % ! ( ) , ln( log( exp( √'.split(' '),
  );
  fc.assert(
    fc.property(fc.array(token, { maxLength: 9 }), (tokens) => {
      let outcome = '';
      try {
        outcome = evaluate(tokens.join('')).result;
      } catch (error) {
        return error instanceof AppError;
      }
      return /^-?[\d.]+(e[+-]\d+)?$/.test(outcome);
    }),
    { seed: 6, numRuns: 3000 },
  );
});
