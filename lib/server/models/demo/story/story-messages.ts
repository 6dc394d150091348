import { defineMessages } from '@/lib/core/i18n/define-messages';

type Month = Record<'month' | 'revenue' | 'rate', string>;
type Cause = Record<'region' | 'carrier' | 'damaged' | 'refunds' | 'share' | 'elsewhere', string>;
type Customer = Record<'customer' | 'region' | 'usual' | 'last' | 'damaged', string>;

/** What the scripted model writes about the sample company. `as` names a query's columns. */
export const storyMessages = defineMessages({
  en: {
    search: 'orders, refunds and claims',
    unit: 'CNY',
    sample: 'Sample data, from an invented coffee wholesaler.',
    nothing: 'The query found nothing.',
    month: (date: Date) => date.toLocaleDateString('en', { month: 'long', timeZone: 'UTC' }),
    as: {
      month: 'Month',
      date: 'Date',
      order: '"Order"',
      customer: 'Customer',
      region: 'Region',
      carrier: 'Carrier',
      amount: 'Amount',
      reason: 'Reason',
      revenue: 'Revenue',
      refunds: 'Refunds',
      refundRate: '"Refunded %"',
      damageRate: '"Damaged %"',
      share: '"Share %"',
      usual: 'Usual',
      lastMonth: 'Latest',
      damaged: '"Damaged orders"',
      yours: 'Yours',
      claims: 'Claims',
    },
    titles: {
      revenue: 'Monthly revenue · sample data',
      cause: 'Refunds by region · sample data',
    },
    revenue: (first: Month, last: Month) =>
      `Revenue went from ${first.revenue} in ${first.month} to **${last.revenue}** in ${last.month}. But refunds took **${last.rate}** of it, against ${first.rate} in ${first.month}.`,
    cause: (top: Cause) =>
      `**It’s the carrier in the ${top.region}.** Last month ${top.damaged} of ${top.carrier}’s deliveries there arrived damaged, against at most ${top.elsewhere} elsewhere. That route cost **${top.refunds}**, or ${top.share} of all refunds.`,
    customers: (top: Customer) =>
      `**Call ${top.customer} first.** This customer in the ${top.region} used to order ${top.usual} a month. It has had ${top.damaged} damaged deliveries, and last month it ordered **${top.last}**. The table lists customers with repeated damage, by how far their orders have fallen.`,
    propose: (order: string, customer: string, amount: string) =>
      `The largest open claim is ${amount}, from ${customer} (${order}). Change the amount if you like: nothing happens until you approve.`,
    proposeAll: (count: string, amount: string) =>
      `There are ${count} open claims, for ${amount} in all. A claim that was filed twice starts unticked. Untick or edit any row: nothing happens until you approve.`,
    refundedAll: (count: string) =>
      `Refunds made, in your own copy of the books: **${count}**. The table has each row’s outcome.`,
    apology: 'We’re sorry that it arrived damaged.',
    edited: 'I used your changes. ',
    refunded: (order: string, customer: string, amount: string) =>
      `**${amount}** is refunded to ${customer} for order ${order}, in your own copy of the books.`,
    ownRefund: (amount: string, customer: string) => `**${amount}** for ${customer}`,
    latest: (own: string[]) =>
      `These are the latest refunds. ${own.length > 0 ? `You approved ${own.join('; ')}.` : 'None of them is yours.'}`,
  },
  zh: {
    search: '订单 退款 索赔',
    unit: '元',
    sample: '以上是示例数据，来自一家虚构的咖啡批发商。',
    nothing: '没有查到符合条件的记录。',
    month: (date) => `${date.getUTCMonth() + 1} 月`,
    as: {
      month: '月份',
      date: '日期',
      order: '订单号',
      customer: '客户',
      region: '区域',
      carrier: '承运商',
      amount: '金额',
      reason: '原因',
      revenue: '营收',
      refunds: '退款',
      refundRate: '"退款率 %"',
      damageRate: '"破损率 %"',
      share: '"占比 %"',
      usual: '以往月均',
      lastMonth: '上月',
      damaged: '破损单数',
      yours: '由你批准',
      claims: '索赔数',
    },
    titles: { revenue: '月度营收 · 示例数据', cause: '各区域退款 · 示例数据' },
    revenue: (first, last) =>
      `营收从 ${first.month}的 ${first.revenue} 变为 ${last.month}的 **${last.revenue}**。但退款占到了营收的 **${last.rate}**，而 ${first.month}只有 ${first.rate}。`,
    cause: (top) =>
      `**问题出在${top.region}的承运商**。上个月${top.carrier}在当地的破损率高达 ${top.damaged}，其他区域最高只有 ${top.elsewhere}。仅这条线路就退款 **${top.refunds}**，占全部退款的 ${top.share}。`,
    customers: (top) =>
      `**建议先联系${top.customer}**。这家${top.region}客户以往每月下单 ${top.usual}，遇到 ${top.damaged} 次破损，上个月只下了 **${top.last}**。表中是多次遇到破损的客户，按下单金额的降幅排序。`,
    propose: (order, customer, amount) =>
      `金额最大的待处理索赔来自${customer}（${order}），共 ${amount}。你可以修改金额，批准之前不会执行。`,
    proposeAll: (count, amount) =>
      `共有 ${count} 笔待处理索赔，合计 ${amount}。重复提交的索赔默认不勾选。你可以取消勾选或修改任意一行，批准之前不会执行。`,
    refundedAll: (count) =>
      `已办理 **${count}** 笔退款，只记在你自己的那份账目里。每一行的结果见上表。`,
    apology: '很抱歉，货物在运输途中破损。',
    edited: '已按你的修改执行。',
    refunded: (order, customer, amount) =>
      `订单 ${order} 已向${customer}退款 **${amount}**，只记在你自己的那份账目里。`,
    ownRefund: (amount, customer) => `${customer} **${amount}**`,
    latest: (own) =>
      `以上是最近的退款。${own.length > 0 ? `其中由你批准的有：${own.join('；')}。` : '其中没有你批准的。'}`,
  },
});
