import { errorTable } from '@/lib/core/errors/app-error';

export const calculateError = errorTable({
  expression_unreadable: {
    en: [
      'The expression could not be read at “{token}”.',
      'Use numbers, + - * / ^ % ! and {names}.',
    ],
    zh: ['算式在“{token}”处无法解析。', '请使用数字、+ - * / ^ % ! 以及 {names}。'],
  },
  expression_unfinished: {
    en: ['The expression ends too soon.', 'Look for a missing number or bracket.'],
    zh: ['算式不完整。', '请检查是否缺少数字或括号。'],
  },
  wrong_operands: {
    en: ['“{name}” can’t be used on those numbers.', 'Write it as {usage}.'],
    zh: ['“{name}”不能用于这些数字。', '请写成 {usage}。'],
  },
  no_real_answer: {
    en: [
      'This has no answer among the real numbers.',
      'Look for a division by zero, or a root or logarithm of a negative number.',
    ],
    zh: ['这个算式在实数范围内没有结果。', '请检查是否除以零，或对负数开方、取对数。'],
  },
  number_out_of_range: {
    en: [
      'A number is too large or too small.',
      'Keep numbers between 1e-1000 and 1e1000, and exponents under a million.',
    ],
    zh: ['有数字过大或过小。', '数字须在 1e-1000 到 1e1000 之间，指数须小于一百万。'],
  },
  too_much_work: {
    en: [
      'The expression has more than {limit} powers, logarithms and factorials.',
      'Split it into parts.',
    ],
    zh: ['算式中的乘方、对数和阶乘超过了 {limit} 个。', '请拆成几步计算。'],
  },
});
