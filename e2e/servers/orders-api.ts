import { listen } from './listen';

const REGIONS = ['华东', '华南', '华北', '西南'];

/** Every hundred of them come to 5,040.00. */
export const makeOrders = (count) =>
  Array.from({ length: count }, (_, index) => ({
    order_id: String(9007199254740993n + BigInt(index)),
    region: REGIONS[index % 4],
    customer: `Customer ${index % 977}`,
    amount: (index % 100) + 0.9,
    paid_on: `2026-11-${String((index % 30) + 1).padStart(2, '0')}`,
  }));

const SPEC = {
  openapi: '3.0.3',
  info: { title: 'Orders', version: '1' },
  paths: {
    '/orders': {
      get: {
        operationId: 'listOrders',
        summary: 'List orders',
        parameters: [{ name: 'count', in: 'query', schema: { type: 'integer' } }],
        responses: { 200: { description: 'The orders' } },
      },
    },
  },
};

/** An OpenAPI service whose tool `shop_listOrders({count})` answers with that many, wrapped. */
export async function startOrdersApi() {
  const bodies = new Map();
  function bodyOf(count) {
    if (!bodies.has(count)) {
      const data = { list: makeOrders(count), total: count };
      bodies.set(count, Buffer.from(JSON.stringify({ code: 0, msg: 'ok', data })));
    }
    return bodies.get(count);
  }
  const server = await listen((request, response) => {
    const count = new URL(request.url, 'http://localhost').searchParams.get('count');
    response.setHeader('content-type', 'application/json');
    response.end(count ? bodyOf(Number(count)) : JSON.stringify(SPEC));
  });
  const shop = { spec: `${server.url}/openapi.json`, baseUrl: server.url, public: true };
  return { ...server, bodyOf, env: { TOOLS_CONFIG: JSON.stringify({ openapi: { shop } }) } };
}
