import { customers, expenses, invoices, sales, tickets } from './company';

// The questions are model-written. Each answer is computed here from the rows, by plain code.
const sum = (rows, key) => rows.reduce((all, row) => all + Math.round(row[key] * 100), 0) / 100;
const where = (rows, wanted) =>
  rows.filter((row) =>
    Object.entries(wanted).every(([key, value]) => String(row[key]).startsWith(value)),
  );
const largest = (rows, key) => Math.max(...rows.map((row) => row[key]));
const top = (rows, group, size) =>
  [...new Set(rows.map((row) => row[group]))].toSorted(
    (a, b) => size(where(rows, { [group]: b })) - size(where(rows, { [group]: a })),
  )[0];
const inCity = (city) =>
  invoices.filter(({ customer_id }) => customers[customer_id - 1].city === city);

const about = (files, cases) => cases.map(([prompt, answer]) => ({ prompt, files, answer }));

export const QUESTIONS = {
  files: [
    ...about(
      ['sales.csv'],
      [
        ['What is the total amount in this file?', sum(sales, 'amount')],
        ['How many orders were voided?', where(sales, { status: 'VOID' }).length],
        [
          'Which region has the highest paid revenue?',
          top(where(sales, { status: 'paid' }), 'region', (own) => sum(own, 'amount')),
        ],
        [
          'What did the West region sell in March, voided orders included?',
          sum(where(sales, { region: 'West', date: '2026-03' }), 'amount'),
        ],
      ],
    ),
    ...about(
      ['报销.csv'],
      [
        ['研发部一共报销了多少钱？', sum(where(expenses, { 部门: '研发部' }), '金额')],
        ['差旅类的报销有多少笔？', where(expenses, { 类别: '差旅' }).length],
        ['单笔最大的餐饮报销是多少？', largest(where(expenses, { 类别: '餐饮' }), '金额')],
        [
          '五月份哪个部门花得最多？',
          top(where(expenses, { 日期: '2026-05' }), '部门', (own) => sum(own, '金额')),
        ],
      ],
    ),
  ],
  api: about(undefined, [
    ['How many support tickets are open?', where(tickets, { state: 'open' }).length],
    ['How many hours were spent on all support tickets?', sum(tickets, 'hours_spent')],
    [
      'How many P1 tickets does the Billing team have?',
      where(tickets, { priority: 'P1', team: 'Billing' }).length,
    ],
    ['已关闭的工单有多少个？', where(tickets, { state: 'closed' }).length],
    [
      'Shipping 团队的工单一共花了多少小时？',
      sum(where(tickets, { team: 'Shipping' }), 'hours_spent'),
    ],
    ['优先级为 P3 的工单有多少个？', where(tickets, { priority: 'P3' }).length],
  ]),
  database: about(undefined, [
    ['How many invoices are overdue?', where(invoices, { status: 'overdue' }).length],
    ['What is the total of all paid invoices?', sum(where(invoices, { status: 'paid' }), 'total')],
    ['How many invoices went to customers in Chengdu?', inCity('Chengdu').length],
    ['我们有多少个客户在上海？', where(customers, { city: 'Shanghai' }).length],
    ['金额最大的一张发票是多少钱？', largest(invoices, 'total')],
    ['2026 年 2 月开了多少张发票？', where(invoices, { issued_on: '2026-02' }).length],
  ]),
};
