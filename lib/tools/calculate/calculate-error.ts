import { errorTable } from '@/lib/core/errors/app-error';

export const calculateError = errorTable({
  'expression-unreadable': {
    en: [
      'The expression could not be read at “{token}”.',
      'Use numbers, + - * / ^ % ! and {names}.',
    ],
    zh: ['算式在“{token}”处无法解析。', '请使用数字、+ - * / ^ % ! 以及 {names}。'],
  },
  'expression-unfinished': {
    en: ['The expression ends too soon.', 'Look for a missing number or bracket.'],
    zh: ['算式不完整。', '请检查是否缺少数字或括号。'],
  },
  'commas-ambiguous': {
    en: [
      'In “{part}”, a comma could separate numbers or mark thousands.',
      'Write the numbers without thousands separators, with a space after each comma.',
    ],
    zh: [
      '“{part}”中的逗号既可能分隔数字，也可能是千位分隔符。',
      '请去掉千位分隔符，并在每个逗号后加空格。',
    ],
  },
  'percent-ambiguous': {
    en: ['This % could be a percentage or a remainder.', 'Write 5% * 3, or 5 mod 3.'],
    zh: ['这里的 % 既可能是百分号，也可能是取余。', '请写成 5% * 3 或 5 mod 3。'],
  },
  'divisor-ambiguous': {
    en: ['It is not clear where the divisor ends.', 'Write 6 / 2 * (1 + 2), or 6 / (2 * (1 + 2)).'],
    zh: ['无法确定除数到哪里为止。', '请写成 6 / 2 * (1 + 2) 或 6 / (2 * (1 + 2))。'],
  },
  'wrong-operands': {
    en: ['“{name}” can’t be used on those numbers.', 'Write it as {usage}.'],
    zh: ['“{name}”不能用于这些数字。', '请写成 {usage}。'],
  },
  'no-real-answer': {
    en: [
      'This has no answer among the real numbers.',
      'Look for a division by zero, or a root or logarithm of a negative number.',
    ],
    zh: ['这个算式在实数范围内没有结果。', '请检查是否除以零，或对负数开方、取对数。'],
  },
  'number-out-of-range': {
    en: [
      'A number is too large or too small.',
      'Keep numbers between 1e-1000 and 1e1000, and exponents under a million.',
    ],
    zh: ['有数字过大或过小。', '数字须在 1e-1000 到 1e1000 之间，指数须小于一百万。'],
  },
  'too-much-work': {
    en: [
      'The expression has more than {limit} powers, logarithms and factorials.',
      'Split it into parts.',
    ],
    zh: ['算式中的乘方、对数和阶乘超过了 {limit} 个。', '请拆成几步计算。'],
  },
});
