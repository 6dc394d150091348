import type { Cell } from '@/lib/core/data/table';
import type { Locale } from '@/lib/core/i18n/locale';
import type { STORY_PROMPTS } from '@/lib/core/i18n/messages/starters';
import { plain } from '../language/markdown';
import type { Call } from '../skills/skill';
import type { storyMessages } from './story-messages';

export type SceneName = keyof typeof STORY_PROMPTS;
type Row = Cell[];

export interface Stage {
  words: (typeof storyMessages)[Locale];
  /** The name of the table that the rows went into. */
  table: string;
  /** The first day of last month. */
  lastMonth: string;
}

/** One question's steps: pull the rows, query them, make one more call if any, and answer. */
export interface Scene {
  /** The sample company's tools that it calls. The first gives the rows. */
  tools: [string, ...string[]];
  /** How many whole months of rows it needs, and whether also this month's. */
  months: number;
  untilToday?: boolean;
  sql(stage: Stage): string;
  lastCall?(stage: Stage, first: Row): Call & { text?: string };
  answer(stage: Stage, rows: [Row, ...Row[]], last?: { result: unknown; edited: boolean }): string;
  next: SceneName[];
}

const text = (cell?: Cell) => plain(String(cell));
const percent = (cell?: Cell) => `${Number(cell)}%`;
const yuan = (cell?: Cell) => {
  const minimumFractionDigits = Number.isInteger(Number(cell)) ? 0 : 2;
  return `¥${Number(cell).toLocaleString('en', { minimumFractionDigits })}`;
};
const chart = (type: string, title: string, unit: string, sql: string) => ({
  name: 'create_chart',
  input: { type, title, unit, sql },
});

export const SCENES: Record<SceneName, Scene> = {
  revenue: {
    tools: ['sample_list_orders'],
    months: 6,
    sql: ({ table, words: { as } }) => `SELECT strftime(date, '%Y-%m') AS ${as.month},
  sum(amount) AS ${as.revenue},
  round(100 * sum(refunded) / sum(amount), 1) AS ${as.refundRate}
FROM ${table} GROUP BY 1 ORDER BY 1`,
    lastCall: ({ table, words: { as, titles, unit } }) =>
      chart(
        'bar',
        titles.revenue,
        unit,
        `SELECT strftime(date, '%Y-%m'), sum(amount) AS ${as.revenue}\nFROM ${table} GROUP BY 1 ORDER BY 1`,
      ),
    answer({ words }, rows) {
      const figures = ([month, revenue, rate]: Row) => ({
        month: words.month(new Date(`${month}-01`)),
        revenue: yuan(revenue),
        rate: percent(rate),
      });
      return words.revenue(figures(rows[0]), figures(rows.at(-1) ?? rows[0]));
    },
    next: ['cause', 'customers'],
  },

  cause: {
    tools: ['sample_list_orders'],
    months: 6,
    sql: ({ table, lastMonth, words: { as } }) =>
      `SELECT region AS ${as.region}, carrier AS ${as.carrier},
  round(100 * avg(damaged::INT), 1) AS ${as.damageRate},
  sum(refunded) AS ${as.refunds},
  round(100 * sum(refunded) / sum(sum(refunded)) OVER ()) AS ${as.share}
FROM ${table} WHERE date >= '${lastMonth}'
GROUP BY 1, 2 ORDER BY 4 DESC`,
    lastCall: ({ table, words }) =>
      chart(
        'line',
        words.titles.cause,
        words.unit,
        `SELECT strftime(date, '%Y-%m'), region, sum(refunded)\nFROM ${table} GROUP BY 1, 2 ORDER BY 1, 2`,
      ),
    answer: ({ words }, [[region, carrier, damaged, refunds, share], ...others]) =>
      words.cause({
        region: text(region),
        carrier: text(carrier),
        damaged: percent(damaged),
        refunds: yuan(refunds),
        share: percent(share),
        elsewhere: percent(Math.max(...others.map((row) => Number(row[2])))),
      }),
    next: ['customers', 'refund'],
  },

  customers: {
    tools: ['sample_list_orders'],
    months: 4,
    sql: ({ table, lastMonth, words: { as } }) =>
      `SELECT customer AS ${as.customer},
  round(sum(amount) FILTER (date < '${lastMonth}') / 3) AS ${as.usual},
  coalesce(sum(amount) FILTER (date >= '${lastMonth}'), 0) AS ${as.lastMonth},
  count(*) FILTER (damaged) AS ${as.damaged}, region AS ${as.region}
FROM ${table} GROUP BY ALL HAVING ${as.damaged} > 1
ORDER BY ${as.usual} - ${as.lastMonth} DESC LIMIT 5`,
    answer: ({ words }, [[customer, usual, last, damaged, region]]) =>
      words.customers({
        customer: text(customer),
        region: text(region),
        usual: yuan(usual),
        last: yuan(last),
        damaged: text(damaged),
      }),
    next: ['refund', 'cause'],
  },

  refund: {
    tools: ['sample_list_orders', 'sample_refund_order'],
    months: 2,
    untilToday: true,
    sql: ({ table, words: { as } }) =>
      `SELECT order_id AS ${as.order}, customer AS ${as.customer}, amount AS ${as.amount}
FROM ${table} WHERE damaged AND refunded = 0
ORDER BY 3 DESC, 1 LIMIT 3`,
    lastCall: ({ words }, [order, customer, amount]) => ({
      text: words.propose(text(order), text(customer), yuan(amount)),
      name: 'sample_refund_order',
      input: { order_id: order, amount: Number(amount), reason: 'damaged', note: words.apology },
    }),
    answer({ words }, _, last) {
      if (!last) return '';
      const { order_id, customer, amount } = last.result as Record<string, Cell>;
      const done = words.refunded(text(order_id), text(customer), yuan(amount));
      return last.edited ? words.edited + done : done;
    },
    next: ['refundAll', 'latest'],
  },

  refundAll: {
    tools: ['sample_list_claims', 'sample_refund_order'],
    months: 2,
    untilToday: true,
    sql: ({ table, words: { as } }) => `SELECT count(*) AS ${as.claims}, sum(amount) AS ${as.amount}
FROM (SELECT DISTINCT order_id, amount FROM ${table}) HAVING count(*) > 0`,
    lastCall: ({ table, words }, [count, amount]) => ({
      text: words.proposeAll(text(count), yuan(amount)),
      name: 'call_for_each',
      input: {
        tool: 'sample_refund_order',
        sql: `SELECT order_id, amount, customer AS ${words.as.customer} FROM ${table}`,
        arguments: { reason: 'damaged' },
      },
    }),
    answer({ words }, _, last) {
      const done = Object(last?.result).summary?.match(/(\d+) done/)?.[1];
      return done ? words.refundedAll(done) : '';
    },
    next: ['latest', 'revenue'],
  },

  latest: {
    tools: ['sample_list_refunds'],
    months: 1,
    untilToday: true,
    sql: ({ table, words: { as } }) =>
      `SELECT customer AS ${as.customer}, amount AS ${as.amount}, date AS ${as.date},
  order_id AS ${as.order}, reason AS ${as.reason}, by_user AS ${as.yours}
FROM ${table} ORDER BY 3 DESC, 4 LIMIT 6`,
    answer: ({ words }, rows) =>
      words.latest(
        rows.filter((row) => row[5]).map((row) => words.ownRefund(yuan(row[1]), text(row[0]))),
      ),
    next: ['revenue', 'refund'],
  },
};
