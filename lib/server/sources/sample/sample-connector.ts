import 'server-only';
import { LRUCache } from 'lru-cache';
import { Temporal } from 'temporal-polyfill';
import { z } from 'zod';
import { defineTool } from '@/lib/tools/define-tool';
import { omitBlanks } from '@/lib/tools/omit-blanks';
import type { ToolContext } from '@/lib/tools/tool';
import type { Catalog, Connector } from '../connector/connector';
import { CUSTOMERS, listOrders, type Order, REASONS } from './company';
import { keepRefund, MAX_REFUNDS, ownRefunds, reason } from './own-refunds';
import { sampleError } from './sample-error';

const SOURCE = { en: 'Sample data', zh: '示例数据' };
const titled = (en: string, zh: string) => ({ en: `${en} · sample data`, zh: `${zh} · 示例数据` });

const day = (en: string, zh: string) => z.iso.date().optional().meta({ label: { en, zh } });
const dates = z.object({ from: day('From', '开始日期'), to: day('To', '结束日期') });
const period = z.preprocess(omitBlanks, dates);
const isWithin = (date: string, { from = date, to = date }: z.infer<typeof dates>) =>
  from <= date && date <= to;

/** Visitors in different time zones are on as many as three dates at once. */
const ordersByDay = new LRUCache<string, Order[]>({ max: 3, memoMethod: listOrders });

/** The company as this visitor has left it. */
async function openBooks(context: ToolContext) {
  const today = Temporal.Now.plainDateISO(context.timeZone).toString();
  const own = await ownRefunds(context);
  const orders = ordersByDay.memo(today).map((order) => ({
    ...order,
    refund: own.get(order.id) ?? order.refund,
  }));
  return { today, own, orders };
}

const orders = defineTool({
  name: 'list_orders',
  title: titled('Orders', '订单'),
  description:
    'List sample orders: sales revenue, customer, region, carrier, damage and the amount refunded.\nBoth dates are included. With none, it gives the last year.',
  readOnly: true,
  input: period,
  async run(input, context) {
    const { locale } = context;
    const rows = (await openBooks(context)).orders
      .filter(({ date }) => isWithin(date, input))
      .map(({ id, date, customer, product, carrier, amount, damaged, refund }) => ({
        order_id: id,
        date,
        customer: customer.name[locale],
        region: customer.region[locale],
        product: product[locale],
        carrier: carrier[locale],
        amount,
        damaged,
        refunded: refund?.amount ?? 0,
      }));
    return { source: SOURCE[locale], orders: rows };
  },
});

const refunds = defineTool({
  name: 'list_refunds',
  title: titled('Refunds', '退款记录'),
  description: 'List sample refunds by the day they were paid, with their reasons.',
  readOnly: true,
  input: period,
  async run(input, context) {
    const { locale } = context;
    const { orders, own } = await openBooks(context);
    const rows = orders.flatMap(({ id, customer, refund }) =>
      refund && isWithin(refund.date, input)
        ? {
            order_id: id,
            date: refund.date,
            customer: customer.name[locale],
            amount: refund.amount,
            reason: REASONS[refund.reason][locale],
            note: refund.note ?? null,
            by_user: own.has(id),
          }
        : [],
    );
    return { source: SOURCE[locale], refunds: rows };
  },
});

const claims = defineTool({
  name: 'list_claims',
  title: titled('Open claims', '待处理索赔'),
  description:
    'List sample damage claims that await their refund. A customer may have filed one twice.',
  readOnly: true,
  input: period,
  async run(input, context) {
    const { locale } = context;
    const open = (await openBooks(context)).orders.filter(
      ({ damaged, refund, date }) => damaged && !refund && isWithin(date, input),
    );
    const rows = [...open.slice(0, 2), ...open.slice(1)].map(({ id, date, customer, amount }) => ({
      order_id: id,
      date,
      customer: customer.name[locale],
      amount,
    }));
    return { source: SOURCE[locale], claims: rows };
  },
});

const customers = defineTool({
  name: 'list_customers',
  title: titled('Customers', '客户'),
  description: 'List sample customers, with their regions and which are key accounts.',
  readOnly: true,
  input: z.object({}),
  run: (_, { locale }) => ({
    source: SOURCE[locale],
    customers: CUSTOMERS.map(({ id, name, region, isKeyAccount }) => ({
      customer_id: id,
      customer: name[locale],
      region: region[locale],
      key_account: isKeyAccount,
    })),
  }),
});

const refundOrder = defineTool({
  name: 'refund_order',
  title: titled('Refund an order', '订单退款'),
  description: 'Refund all or part of a sample order, once. No real money moves.',
  // An order takes one refund, so a repeat changes nothing and no instance has to hold the approval.
  approval: 'confirm-only',
  input: z.object({
    order_id: z
      .string()
      .max(40)
      .meta({ label: { en: 'Order', zh: '订单号' } }),
    amount: z
      .number()
      .min(0.01)
      .multipleOf(0.01)
      .meta({ label: { en: 'Amount (¥)', zh: '金额（元）' } }),
    reason: reason.meta({ label: { en: 'Reason', zh: '原因' }, optionLabels: REASONS }),
    note: z
      .string()
      .max(200)
      .optional()
      .meta({ label: { en: 'Note', zh: '备注' } }),
  }),
  rulesFor(input) {
    const { order_id } = Object(input);
    const order = ordersByDay
      .memo(Temporal.Now.plainDateISO().toString())
      .find(({ id }) => id === order_id);
    const isOther = { not: { properties: { order_id: { const: order_id } } } };
    return order && { if: isOther, else: { properties: { amount: { maximum: order.amount } } } };
  },
  async run(input, context) {
    const { today, own, orders } = await openBooks(context);
    const order = orders.find(({ id }) => id === input.order_id);
    const values = { order: input.order_id, limit: MAX_REFUNDS };
    if (!order) throw sampleError('no-such-order', { values });
    if (order.refund) throw sampleError('already-refunded', { values });
    if (own.size >= MAX_REFUNDS) throw sampleError('too-many-refunds', { values });
    if (input.amount > order.amount) {
      const amount = order.amount.toLocaleString('en');
      throw sampleError('refund-too-large', { values: { ...values, amount } });
    }
    const refund = { ...input, date: today };
    if (!(await keepRefund(context, refund))) throw sampleError('already-refunded', { values });
    const { locale } = context;
    return { source: SOURCE[locale], customer: order.customer.name[locale], ...refund };
  },
});

const catalog: Catalog = {
  entries: [orders, refunds, claims, customers, refundOrder].map((tool) => ({
    id: tool.spec.name,
    tool,
  })),
  skipped: [],
  instructions:
    'The user’s company is an invented coffee wholesaler. Say in every answer that its figures are sample data. Amounts are in yuan. A damaged order with nothing refunded is an open claim.',
};

export const sampleConnector: Connector = { load: async () => catalog };
