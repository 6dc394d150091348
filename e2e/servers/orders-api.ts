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

/** The same totals in seven fields that vary as real ones do, and so compress no better. */
export function makeVariedOrders(count) {
  let state = 1;
  const roll = (sides) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % sides;
  };
  return makeOrders(count).map((order) => ({
    ...order,
    order_id: `SO-${roll(1e9)}`,
    customer: `Customer ${roll(9000)}`,
    cost: roll(1e6) / 100,
    units: roll(40),
  }));
}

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

const NOUNS = ['invoice', 'parcel', 'supplier', 'warehouse', 'coupon', 'ticket', 'contract'];

function otherOperation(number) {
  const noun = NOUNS[number % NOUNS.length];
  const fields = Array.from({ length: 20 }, (_, field) => [
    `${noun}_${field}`,
    { type: 'string', maxLength: 200, description: `Field ${field} of ${noun} kind ${number}` },
  ]);
  const schema = { type: 'object', properties: Object.fromEntries(fields) };
  const post = {
    operationId: `create_${noun}_${number}`,
    summary: `Create a ${noun} of kind ${number}`,
    tags: [noun],
    requestBody: { content: { 'application/json': { schema } } },
    responses: { 201: { description: 'Created', content: { 'application/json': { schema } } } },
  };
  return [`/${noun}/${number}`, { post }];
}

/**
 * An OpenAPI service whose tool `shop_listOrders({count})` answers with that many, wrapped. Its
 * document also lists `others` operations.
 */
export async function startOrdersApi(others = 0, make = makeOrders) {
  const paths = Array.from({ length: others }, (_, number) => otherOperation(number));
  const spec = JSON.stringify({ ...SPEC, paths: { ...SPEC.paths, ...Object.fromEntries(paths) } });
  const bodies = new Map();
  function bodyOf(count) {
    if (!bodies.has(count)) {
      const data = { list: make(count), total: count };
      bodies.set(count, Buffer.from(JSON.stringify({ code: 0, msg: 'ok', data })));
    }
    return bodies.get(count);
  }
  let held = Promise.resolve();
  const server = await listen(async (request, response) => {
    const count = new URL(request.url, 'http://localhost').searchParams.get('count');
    if (!count) await held;
    response.setHeader('content-type', 'application/json');
    response.end(count ? bodyOf(Number(count)) : spec);
  });
  const shop = { spec: `${server.url}/openapi.json`, baseUrl: server.url, public: true };
  /** Keeps the document back until the function that is returned is called. */
  function holdDocument() {
    let release = () => {};
    held = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }
  return {
    ...server,
    bodyOf,
    holdDocument,
    env: { TOOLS_CONFIG: JSON.stringify({ openapi: { shop } }) },
  };
}
