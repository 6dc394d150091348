import { errorTable } from '@/lib/core/errors/app-error';

export const sampleError = errorTable({
  'no-such-order': {
    en: ['The sample company has no order {order}.', 'Take an id from its list of orders.'],
    zh: ['示例公司没有订单 {order}。', '请使用订单列表中的订单号。'],
  },
  'refund-too-large': {
    en: ['Order {order} came to ¥{amount}, and a refund can’t be more.', 'Ask for less.'],
    zh: ['订单 {order} 的金额为 ¥{amount}，退款不能超过这个数。', '请调低退款金额。'],
  },
  'already-refunded': {
    en: ['Order {order} has already had its refund.', 'Choose another order.'],
    zh: ['订单 {order} 已经退过款了。', '请换一笔订单。'],
  },
  'too-many-refunds': {
    en: ['The sample company keeps {limit} refunds of yours.', 'Start a new chat in a day’s time.'],
    zh: ['示例公司最多保留你的 {limit} 笔退款。', '请一天后在新对话中再试。'],
  },
});
