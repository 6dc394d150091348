import { makeVariedOrders, startOrdersApi } from '../../e2e/servers/orders-api';
import type { Exchange } from './model';

export const SUM = 'SELECT sum(amount) AS total FROM t1';
export const totalOf = (rows: number) => (rows / 100) * 5040;

/** Runs `measure` beside an API of orders that has `others` further operations. */
export async function withOrders<Result>(
  others: number,
  measure: (api: Awaited<ReturnType<typeof startOrdersApi>>) => Promise<Result>,
) {
  const api = await startOrdersApi(others, makeVariedOrders);
  try {
    return await measure(api);
  } finally {
    await api.close();
  }
}

/** A model that, asked a number, finds the tool if it must, fetches that many orders and sums them. */
export function sumOrders(exchange: Exchange) {
  const { messages, tools = [] } = exchange.body;
  const count = Number.parseInt(messages.find(({ role }) => role === 'user')?.content ?? '', 10);
  const calls = [
    ['search_tools', { query: 'list orders' }],
    ['shop_listOrders', { count }],
    ['query_data', { sql: SUM }],
  ] as const;
  const skipped = tools.some((tool) => tool.function.name === 'search_tools') ? 0 : 1;
  const next = calls[skipped + messages.filter(({ role }) => role === 'tool').length];
  if (next) exchange.call(next[0], next[1]).finish();
  else exchange.text(messages.at(-1)?.content ?? '').finish();
}
