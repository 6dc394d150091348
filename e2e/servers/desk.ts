import { json } from 'node:stream/consumers';
import { listen } from './listen';

const id = { name: 'id', in: 'path', required: true, schema: { type: 'integer' } };
const fields = {
  state: { type: 'string', enum: ['open', 'closed'] },
  note: { type: 'string', maxLength: 20 },
  address: {
    type: 'object',
    properties: { city: { type: 'string' }, country: { type: 'string' } },
  },
};
const SPEC = {
  openapi: '3.1.0',
  paths: {
    '/tickets': { get: { operationId: 'list', summary: 'List tickets' } },
    '/tickets/{id}/events': {
      get: { operationId: 'events', summary: 'A ticket’s events', parameters: [id] },
    },
    '/tickets/{id}': {
      patch: {
        operationId: 'edit',
        summary: 'Edit a ticket',
        parameters: [id],
        requestBody: {
          required: true,
          content: { 'application/json': { schema: { type: 'object', properties: fields } } },
        },
      },
    },
  },
};

/** A help desk that keeps every write that it gets. `meddle(id)` may delay a call, or give `[status, headers]` for it. */
export async function startDesk(count, settings = {}) {
  const tickets = Array.from({ length: count }, (_, at) => ({
    id: at + 1,
    title: `Export is slow (${at + 1})`,
    state: 'open',
  }));
  const desk = { writes: [], reads: [], meddle: async (_) => undefined };
  const server = await listen(async (request, response) => {
    const [, id] = request.url.match(/^\/tickets\/(\d+)/)?.map(Number) ?? [];
    if (!id) return response.end(JSON.stringify(request.url === '/tickets' ? tickets : SPEC));
    const write = request.method === 'PATCH' && { id, ...(await json(request)) };
    if (write) desk.writes.push(write);
    else desk.reads.push(id);
    const [status = 200, headers] = (await desk.meddle(id)) ?? [];
    const events = Array.from({ length: id % 3 }, (_, at) => ({
      id: id * 10 + at,
      type: 'comment',
    }));
    response
      .writeHead(status, headers)
      .end(JSON.stringify(status < 300 ? write || events : { message: 'No.' }));
  });
  const config = {
    openapi: {
      desk: { spec: `${server.url}/spec`, baseUrl: server.url, public: true, ...settings },
    },
  };
  return Object.assign(desk, server, { config, env: { TOOLS_CONFIG: JSON.stringify(config) } });
}
