import { json } from 'node:stream/consumers';
import { listen } from './listen';

const refund = {
  type: 'object',
  required: ['order', 'amount'],
  properties: {
    order: { type: 'string' },
    amount: { type: 'number', maximum: 500 },
    reason: { type: 'string', enum: ['damaged', 'late'] },
    items: {
      type: 'array',
      items: { type: 'object', required: ['sku'], properties: { sku: { type: 'string' } } },
    },
  },
};

const post = {
  operationId: 'refund',
  requestBody: { required: true, content: { 'application/json': { schema: refund } } },
  responses: { 200: { description: 'Refunded' } },
};

const spec = {
  openapi: '3.1.0',
  info: { title: 'Shop', version: '1' },
  paths: { '/refunds': { post } },
};

/** An API with one operation that changes something. `refunds` is every time that it ran. */
export async function startShop() {
  const refunds = [];
  let holds = false;
  const server = await listen(async (request, response) => {
    if (request.method === 'POST') refunds.push(await json(request));
    if (request.method === 'POST' && holds) return;
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify(request.method === 'POST' ? { refund: `R${refunds.length}` } : spec),
    );
  });
  const shop = { spec: `${server.url}/openapi.json`, baseUrl: server.url, public: true };
  /** From now on it makes each refund, and never answers. */
  const hold = () => {
    holds = true;
  };
  return { ...server, refunds, hold, env: { TOOLS_CONFIG: JSON.stringify({ openapi: { shop } }) } };
}
