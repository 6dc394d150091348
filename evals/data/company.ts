import { makeDice } from '../../bench/harness/dice';

// An invented company. The same seed always gives the same rows.
const { between, pick } = makeDice('data questions');
const rows = (count, make) => Array.from({ length: count }, (_, at) => make(at + 1));
const day = () => `2026-0${between(1, 6)}-${between(10, 28)}`;

export const sales = rows(900, (id) => ({
  order_id: `SO-${id}`,
  date: day(),
  region: pick(['East', 'South', 'North', 'West']),
  status: pick(['paid', 'paid', 'paid', 'VOID']),
  amount: between(1000, 99_999) / 100,
}));

export const expenses = rows(400, () => ({
  日期: day(),
  部门: pick(['市场部', '研发部', '行政部']),
  类别: pick(['差旅', '餐饮', '办公用品']),
  金额: between(50, 3000),
}));

export const tickets = rows(137, (id) => ({
  id,
  state: pick(['open', 'closed', 'closed']),
  priority: pick(['P1', 'P2', 'P2', 'P3']),
  team: pick(['Billing', 'Shipping', 'Accounts']),
  hours_spent: between(1, 40),
}));

export const customers = rows(60, (id) => ({
  id,
  name: `Customer ${id}`,
  city: pick(['Shanghai', 'Chengdu', 'Shenzhen']),
}));

export const invoices = rows(2500, (id) => ({
  id,
  customer_id: between(1, 60),
  issued_on: day(),
  status: pick(['paid', 'paid', 'overdue', 'draft']),
  total: between(10_000, 900_000) / 100,
}));
