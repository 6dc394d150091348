import { defineMessages } from '../define-messages';
import { formatCount as n } from '../format';

export const figureMessages = defineMessages({
  en: {
    found: (count: number) =>
      `${n(count)} ${count === 1 ? 'figure' : 'figures'} found in the results`,
    missing: (count: number) => `${n(count)} not found`,
    isFound: 'This value is in a result',
    isOwn: 'This value is in your own message',
    isMissing: 'Not found in any result',
    missingHint: 'The model may have worked it out by itself, or copied it wrongly.',
    nearest: 'Nearest value',
    row: (number: number) => `Row ${n(number)}`,
    rowCount: 'Number of rows',
    partial: 'Partial data',
    open: 'Open it there',
    check: 'Check by query',
    checkPrompt: (figures: string[]) =>
      `Check these figures of your answer by query, and correct any that are wrong: ${figures.join('; ')}`,
  },
  zh: {
    found: (count) => `${n(count)} 个数字见于结果`,
    missing: (count) => `${n(count)} 个未找到`,
    isFound: '结果中有这个值',
    isOwn: '你的消息中有这个值',
    isMissing: '所有结果中都没有找到',
    missingHint: '它可能是模型自己算出来的，也可能抄错了。',
    nearest: '最接近的值',
    row: (number) => `第 ${n(number)} 行`,
    rowCount: '行数',
    partial: '数据不完整',
    open: '查看出处',
    check: '用查询核对',
    checkPrompt: (figures) => `请用查询核对回答中的这些数字，如有错误请更正：${figures.join('；')}`,
  },
});
