import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '@/e2e/servers/listen';
import { deployTools, folderWith } from '@/e2e/support/deploy-tools';

import { toEntry } from '@/lib/core/schema/form/entry';
import { childSchema, withoutReferences } from '@/lib/core/schema/form/variants';

const KEY = 'k3y/with+signs=0123';
const json = (response, body, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
const parameter = (name, place, more) => ({ name, in: place, schema: {}, ...more });
const node = (name) => ({ $ref: `#/components/schemas/${name}` });
const bodyOf = (type, schema, encoding) => ({
  required: true,
  content: { [type]: { schema, encoding } },
});

/** An API whose one operation is the tool `api_op`. By default it echoes each request. */
async function serve({
  path = '/x',
  method = 'get',
  operation,
  answer,
  document,
  source,
  edit = String,
}) {
  const requests = [];
  const spec = {
    openapi: '3.0.3',
    servers: [{ url: '/v1' }],
    paths: { [path]: { [method]: { operationId: 'op', ...operation } } },
    ...document,
  };
  const server = await listen(async (request, response) => {
    if (request.url.startsWith('/spec')) return response.end(edit(JSON.stringify(spec)));
    if (request.method === 'HEAD') return response.writeHead(404).end();
    const seen = { url: request.url, headers: request.headers, body: await text(request) };
    requests.push(seen);
    return answer ? answer(response, seen) : json(response, seen);
  });
  onTestFinished(server.close);
  const deployed = await deployTools({
    openapi: { api: { spec: `${server.url}/spec`, ...source } },
  });
  async function send(input) {
    const result = await deployed.call('api_op', input);
    return result.output ?? result;
  }
  return { ...deployed, requests, send };
}

async function bystander() {
  const reached = vi.fn((_, response) => json(response, {}));
  const server = await listen(reached);
  onTestFinished(server.close);
  return { ...server, reached };
}

const list = ['a b', 'c,d'];
const object = { R: 1, G: 2 };

test.each([
  ['path', {}, list, '/v1/x/a%20b,c%2Cd'],
  ['path', { explode: true }, object, '/v1/x/R=1,G=2'],
  ['path', { style: 'label', explode: true }, list, '/v1/x/.a%20b.c%2Cd'],
  ['path', { style: 'matrix' }, object, '/v1/x/;p=R,1,G,2'],
  ['path', { style: 'matrix', explode: true }, [1, 2], '/v1/x/;p=1;p=2'],
  ['query', {}, list, '/v1/x?p=a%20b&p=c%2Cd'],
  ['query', {}, object, '/v1/x?R=1&G=2'],
  ['query', { explode: false }, list, '/v1/x?p=a%20b,c%2Cd'],
  ['query', { style: 'spaceDelimited' }, [1, 2], '/v1/x?p=1%202'],
  ['query', { style: 'pipeDelimited' }, [1, 2], '/v1/x?p=1%7C2'],
  ['query', { style: 'deepObject' }, { a: { b: 1 } }, '/v1/x?p%5Ba%5D%5Bb%5D=1'],
  ['query', { allowReserved: true }, 'a&admin=1#', '/v1/x?p=a%26admin%3D1%23'],
  ['query', bodyOf('application/json', {}), { a: 1 }, '/v1/x?p=%7B%22a%22%3A1%7D'],
])('a %s parameter with %j sends %j as %s', async (place, style, value, url) => {
  const path = place === 'path' ? '/x/{p}' : '/x';
  const { send } = await serve({ path, operation: { parameters: [parameter('p', place, style)] } });
  expect((await send({ p: value })).url).toBe(url);
});

test('no value takes a call out of its path segment or adds to its query', async () => {
  const parameters = [parameter('id', 'path'), parameter('q', 'query')];
  const { send, requests } = await serve({ path: '/orders/{id}/items', operation: { parameters } });
  for (const id of ['', '.', '..', '%2e%2E', '../admin', 'a\\..', '..;', '/', '\ud800', null]) {
    expect(await send({ id })).toHaveProperty('issues');
  }
  expect(requests).toEqual([]);

  const piece = fc.constantFrom(...'./\\?#&=%@:; \na中', '..', '//', '%2f');
  const staysData = fc.asyncProperty(fc.string({ unit: piece }), async (value) => {
    const { url } = await send({ id: value, q: value });
    fc.pre(url !== undefined);
    const [, id, q] = url.match(/^\/v1\/orders\/([^/?#]+)\/items\?q=([^&#]*)$/);
    expect([id, q].map(decodeURIComponent)).toEqual([value, value]);
  });
  await fc.assert(staysData, { seed: 1 });
});

test('headers and cookies stay data, and the owner’s are not the model’s to set', async () => {
  const parameters = [
    ...['X-Note', 'Host', 'X-HTTP-Method-Override', 'X-Tenant'].map((name) =>
      parameter(name, 'header'),
    ),
    parameter('theme', 'cookie'),
    parameter('tenant', 'query'),
    parameter('filter', 'query'),
  ];
  const source = { headers: { 'x-tenant': 'acme' }, query: { tenant: 'acme' } };
  const { send, tool } = await serve({ operation: { parameters }, source });
  const { properties } = (await tool('api_op')).parameters;
  expect(Object.keys(properties)).toEqual(['X-Note', 'theme', 'filter']);
  expect((await send({ 'X-Note': 'a\r\nX-Admin: 1' })).issues).toContain('X-Note');
  expect((await send({ 'X-Tenant': 'other' })).issues).toContain('no such field');
  expect(
    await send({ 'X-Note': 'hi', theme: 'a; admin=1', filter: { tenant: 'b' } }),
  ).toMatchObject({
    url: '/v1/x?tenant=acme',
    headers: { 'x-note': 'hi', 'x-tenant': 'acme', cookie: 'theme=a%3B%20admin%3D1' },
  });
});

const note = {
  allOf: [
    { properties: { id: { readOnly: true }, text: { type: 'string', nullable: true } } },
    { required: ['id', 'text'], properties: { tags: { type: 'array' } } },
  ],
};

test.each([
  ['application/json', '{"text":"a&b","tags":[1,2]}'],
  ['application/x-www-form-urlencoded', 'text=a%26b&tags=1&tags=2'],
  ['multipart/form-data', 'name="text"\r\n\r\na&b\r\n'],
])('the fields of a body in %s are arguments', async (type, body) => {
  const { send, tool } = await serve({
    method: 'post',
    operation: { requestBody: bodyOf(type, note) },
  });
  expect((await tool('api_op')).parameters.required).toEqual(['text']);
  const seen = await send({ text: 'a&b', tags: [1, 2] });
  expect(seen.body).toContain(body);
  expect(seen.headers['content-type']).toContain(type);
  expect(await send({ text: null })).toHaveProperty('url');
});

const post = (type, schema, schemas, more) =>
  serve({
    method: 'post',
    operation: { requestBody: bodyOf(type, schema) },
    document: { components: { schemas } },
    ...more,
  });
const LONG = '9007199254740993';
const int64 = { type: 'integer', format: 'int64' };

test('a long id is sent as a number from within unions and trees, and only if it fits', async () => {
  const byId = { properties: { kind: { enum: ['id'] }, key: int64 } };
  const byName = { properties: { kind: { enum: ['name'] }, key: { type: 'string' } } };
  const Tree = {
    type: 'object',
    properties: { to: { oneOf: [byName, byId] }, below: { type: 'array', items: node('Tree') } },
  };
  const { send, tool } = await post('application/json', node('Tree'), { Tree });
  const deep = (kind, key) => ({ below: [{ below: [{ to: { kind, key } }] }] });
  expect((await send(deep('id', LONG))).body).toContain(`"key":${LONG}`);
  expect((await send(deep('name', LONG))).body).toContain(`"key":"${LONG}"`);
  expect((await send(deep('id', '9223372036854775808'))).issues).toContain('64-bit');

  const form = withoutReferences((await tool('api_op')).spec.schema);
  expect(['below', 0, 'below', 0].reduce(childSchema, form).properties).toHaveProperty('to');
});

test.each([
  ['JSON', (text) => text.replace(/"(9007\d+)"/g, '$1')],
  ['YAML', (text) => `# A comment\n${text.replace(/"(9007\d+)"/g, ' $1')}`],
])('a long enum and default in %s keep their digits', async (_, edit) => {
  const id = { ...int64, enum: [LONG], default: LONG };
  const { send, tool } = await post('application/json', { properties: { id } }, {}, { edit });
  expect((await tool('api_op')).parameters.properties.id).toEqual(id);
  expect((await send({ id: LONG })).body).toBe(`{"id":${LONG}}`);
});

test('a write sends null and what is empty, and a search leaves them out and says so', async () => {
  const nothing = { tags: [], meta: {}, note: null };
  const properties = { tags: {}, meta: {}, note: {} };
  const form = await post('application/x-www-form-urlencoded', { properties });
  expect((await form.send(nothing)).body).toBe('tags=&meta=&note=');

  const operation = { parameters: Object.keys(nothing).map((name) => parameter(name, 'query')) };
  expect((await (await serve({ method: 'post', operation })).send(nothing)).url).toBe(
    '/v1/x?tags=&meta=&note=',
  );
  const search = await serve({ operation });
  expect((await search.send(nothing)).url).toBe('/v1/x');
  expect((await search.tool('api_op')).check(nothing).input).toEqual({});
});

test('an optional body is left out or whole', async () => {
  const requestBody = { ...bodyOf('application/json', note), required: false };
  const { send } = await serve({ method: 'post', operation: { requestBody } });
  expect((await send({})).body).toBe('');
  expect((await send({ tags: [] })).issues).toContain('"text"');
});

test('a discriminator picks the shape that a form opens in, and a nullable enum takes null', async () => {
  const size = { type: 'string', enum: ['S', 'L'], nullable: true };
  const Pet = { title: 'Pet', required: ['type'], properties: { type: { type: 'string' }, size } };
  const kind = (field) => ({
    allOf: [node('Pet'), { properties: { [field]: { type: 'boolean' } } }],
  });
  const discriminator = { propertyName: 'type', mapping: { dog: '#/components/schemas/Dog' } };
  const { tool, send } = await post(
    'application/json',
    { oneOf: [node('Cat'), node('Dog')], discriminator },
    { Pet, Cat: kind('purrs'), Dog: kind('barks') },
  );
  const { body } = (await tool('api_op')).spec.schema.properties;
  expect(['Cat', 'dog'].map((type) => toEntry(body, { type }).variant)).toEqual([0, 1]);
  expect((await send({ body: { type: 'dog', size: null } })).body).toBe(
    '{"type":"dog","size":null}',
  );
});

test.each([
  ['Edit an issue. If using deadline only the date will be taken into account.', 'Edit an issue'],
  [`List ${'the open '.repeat(9)}issues`, `List ${'the open '.repeat(5)}the open…`],
])('a long summary still gives a title', async (summary, title) => {
  const { tool } = await serve({ operation: { summary } });
  expect((await tool('api_op')).spec.title).toBe(title);
});

test('a body that clashes with a parameter is one argument, and may contain itself', async () => {
  const Node = {
    type: 'object',
    properties: { id: { pattern: '^\\w\\_\\d$' }, next: node('Node') },
  };
  const { send } = await serve({
    method: 'put',
    path: '/x/{id}',
    operation: { requestBody: bodyOf('application/json', node('Node')) },
    document: { components: { schemas: { Node } } },
  });
  const body = { id: 'a_1', next: { next: {} } };
  expect(await send({ id: 'a', body })).toMatchObject({
    url: '/v1/x/a',
    body: JSON.stringify(body),
  });
  expect((await send({ id: 'a', body: { id: 'b' } })).issues).toContain('arguments/body/id');
});

test('a 64-bit id is never rounded, coming or going', async () => {
  const id = '1234567890123456789';
  const { send, requests } = await serve({
    path: '/x/{id}',
    operation: { parameters: [parameter('id', 'path', { schema: { type: 'integer' } })] },
    answer: (response) => response.end(`{"id":${id},"note":"${id}","count":2}`),
  });
  expect((await send({ id: Number(id) })).issues).toContain('as a string');
  expect((await send({ id: 'seven' })).issues).toContain('integer');
  expect(await send({ id })).toEqual({ id, note: id, count: 2 });
  expect(requests.map(({ url }) => url)).toEqual([`/v1/x/${id}`]);
});

test.each([200, 403])('credentials echoed with status %i go no further', async (status) => {
  const { send, requests, overview, log } = await serve({
    source: { headers: { Authorization: `Bearer ${KEY}` }, query: { api_key: KEY } },
    answer: (response, seen) => json(response, { ...seen, [KEY]: btoa(KEY) }, status),
  });
  const shown = JSON.stringify([await send(), await overview(), log()]);
  expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(shown).toContain('Bearer [redacted]');
  expect(shown).not.toMatch(new RegExp(`k3y|${btoa(KEY).slice(0, 12)}`));
});

test.each([
  [
    { problem: { code: 'source-http-error', detail: '"No such order"' } },
    (out) => json(out, 'No such order', 404),
  ],
  [{ problem: { code: 'source-server-error' } }, (out) => json(out, {}, 503)],
  [{ problem: { code: 'source-interrupted' } }, (out) => out.destroy()],
  [{ problem: { code: 'reply-too-large' } }, (out) => out.end('x'.repeat(34_000_000))],
  [{ status: 204 }, (out) => out.writeHead(204).end()],
  [
    { images: ['data:image/png;base64,UE5H'] },
    (out) => out.setHeader('content-type', 'image/png').end('PNG'),
  ],
  [
    { a: '中' },
    (out) =>
      out.setHeader('content-type', 'text/json;charset=GBK').end('{"a":"\xd6\xd0"}', 'latin1'),
  ],
])('a call is sent once, and gives %j', async (expected, answer) => {
  const { send, requests } = await serve({ method: 'post', answer });
  expect(await send()).toMatchObject(expected);
  expect(requests).toHaveLength(1);
});

test('neither a redirect, a $ref nor a downloaded spec leads to another host', async () => {
  const { url, port, reached } = await bystander();
  const redirected = await serve({ answer: (out) => out.writeHead(307, { location: url }).end() });
  expect((await redirected.send()).problem.code).toBe('source-redirected');

  for (const [operation, code] of [
    [{ parameters: [{ $ref: `${url}/parameter.json` }] }, 'outside-reference'],
    [
      { parameters: [parameter('p', 'query', { schema: { $ref: 'a.json' } })] },
      'outside-reference',
    ],
    [{ servers: [{ url }] }, 'own-server'],
  ]) {
    const { skipped } = await (await serve({ operation })).source('api');
    expect(skipped).toMatchObject([{ id: 'op', problem: { code } }]);
  }

  const servers = [{ url: 'http://127.0.0.1:{port}', variables: { port: { default: `${port}` } } }];
  const { source } = await serve({ document: { servers } });
  expect((await source('api')).problem.code).toBe('base-url-needed');
  expect(reached).not.toHaveBeenCalled();
});

test('a spec on another host than the API is fetched without the API’s credentials', async () => {
  const [docs, api] = [await bystander(), await bystander()];
  const settings = {
    spec: docs.url,
    baseUrl: api.url,
    headers: { 'X-Key': KEY },
    query: { key: KEY },
  };
  const { source } = await deployTools({ openapi: { api: settings } });
  expect((await source('api')).problem.code).toBe('spec-unreadable');
  const [{ url, headers }] = docs.reached.mock.calls[0];
  expect([url, headers['x-key']]).toEqual(['/', undefined]);
});

test('a local spec as Windows saves it names its server, whose variables are not arguments', async () => {
  const { port, reached } = await bystander();
  const yaml = `\ufeffopenapi: 3.0
servers: [{ url: "http://127.0.0.1:{port}", variables: { port: { default: ${port} } } }]
paths:
  /订单/{id}:
    get: { summary: 查询订单 }`;
  const INFLY_CHAT_DIR = folderWith({ 'my api.yaml': yaml.replaceAll('\n', '\r\n') });
  const { source, tool, call } = await deployTools(
    { openapi: { api: { spec: 'my api.yaml' } } },
    { INFLY_CHAT_DIR },
  );
  const [{ name, title }] = (await source('api')).tools;
  const { schema } = (await tool(name)).spec;
  expect([title, Object.keys(schema.properties)]).toEqual(['查询订单', ['id']]);
  await call(name, { id: '7' });
  expect(reached.mock.lastCall[0].url).toBe(encodeURI('/订单/7'));
});

test.each([
  ['unsupported-body', { requestBody: bodyOf('application/xml', {}) }],
  ['unsupported-request', { parameters: [parameter('Host', 'header', { required: true })] }],
  ['malformed-definition', { parameters: 7 }],
])('an operation is skipped as %s', async (code, operation) => {
  const { source } = await serve({
    method: 'post',
    operation,
    source: { include: ['POST /x', 'typo'] },
  });
  expect((await source('api')).skipped).toMatchObject([
    { id: 'typo', problem: { code: 'not-in-source' } },
    { id: 'op', problem: { code } },
  ]);
});

test('a call has its source’s time limit, and its request ends when that is up', async () => {
  const deadline = new AbortController();
  const closed = vi.fn();
  const answer = (response) => {
    response.on('close', closed).write('[');
    deadline.abort();
  };
  const { call, tool } = await serve({ answer, source: { timeoutSeconds: 5 } });
  expect((await tool('api_op')).timeoutMs).toBe(5000);
  expect(await call('api_op', {}, { signal: deadline.signal })).toHaveProperty('problem');
  await vi.waitFor(() => expect(closed).toHaveBeenCalled(), 10_000);
});

test('a schema that is recursive or huge is cut short for the model, and validated in full', async () => {
  const fields = (next) => Object.fromEntries([...'abcdefgh'].map((key) => [key, next]));
  const levels = [0, 1, 2, 3, 4, 5].map((at) => [
    `L${at}`,
    { type: 'object', properties: fields(node(`L${at + 1}`)) },
  ]);
  const schemas = {
    ...Object.fromEntries(levels),
    L6: { type: 'integer', maximum: 9 },
    Pet: { oneOf: [node('Cat')] },
    Cat: {
      allOf: [node('Pet'), { properties: { age: { type: 'integer' }, mother: node('Pet') } }],
    },
  };
  const { send, tool } = await serve({
    method: 'post',
    operation: {
      requestBody: bodyOf('application/json', {
        properties: { deep: node('L0'), pet: node('Pet') },
      }),
    },
    document: { components: { schemas } },
  });
  const shown = JSON.stringify((await tool('api_op')).parameters);
  expect(shown.length).toBeLessThan(50_000);
  expect(shown).not.toContain('$');
  const deep = (leaf) => ({ a: { b: { c: { d: { e: { f: leaf } } } } } });
  const pet = (age) => ({ mother: { mother: { mother: { age } } } });
  expect(await send({ deep: deep(9), pet: pet(3) })).toHaveProperty('url');
  expect((await send({ deep: deep(10) })).issues).toContain('deep/a/b/c/d/e/f');
  expect((await send({ pet: pet('old') })).issues).toContain('pet/mother/mother/mother/age');
});

test.each([
  [{ n: '25', text: 7 }, '/v1/x?n=25&text=7'],
  [{ n: null, either: '25' }, '/v1/x?either=25'],
  [{ n: '025' }, undefined],
  [{ n: '2.5' }, undefined],
  [{ text: 1.5 }, undefined],
])('the arguments %j are sent as %s', async (input, url) => {
  const types = { n: 'integer', text: 'string', either: ['string', 'integer'] };
  const parameters = Object.entries(types).map(([name, type]) =>
    parameter(name, 'query', { schema: { type } }),
  );
  const { send } = await serve({ operation: { parameters } });
  expect((await send(input)).url).toBe(url);
});

test('a required field that is left out gets its default, if it has one', async () => {
  const parameters = [
    parameter('id', 'query', { required: true }),
    parameter('page', 'query', { required: true, schema: { type: 'integer', default: 1 } }),
  ];
  const { send } = await serve({ operation: { parameters } });
  expect((await send({ id: 'a' })).url).toBe('/v1/x?id=a&page=1');
  expect((await send({ id: 'a', page: 2 })).url).toBe('/v1/x?id=a&page=2');
  expect((await send({})).issues).toContain('"id"');
});

const binary = { type: 'string', format: 'binary' };

test.each([
  [
    bodyOf('multipart/form-data', {
      properties: { scans: { type: 'array', items: binary }, note: {} },
    }),
    { scans: ['a.csv'], note: 'a.csv' },
    /filename="a.csv"\r\nContent-Type: text\/csv\r\n\r\n1,2\r\n.+name="note"\r\n\r\na.csv/s,
  ],
  [bodyOf('application/octet-stream', binary), { body: 'a.csv' }, /^1,2$/],
])(
  'an upload sends the attached file that its argument names (%#)',
  async (requestBody, input, sent) => {
    const { call, requests } = await serve({ method: 'post', operation: { requestBody } });
    const file = async (name) => ({ name, mediaType: 'text/csv', bytes: Buffer.from('1,2') });
    expect((await call('api_op', input)).problem.code).toBe('nothing-attached');
    await call('api_op', input, { file });
    expect(requests.map(({ body }) => body)).toEqual([expect.stringMatching(sent)]);
  },
);

test('a 303 says that a POST worked', async () => {
  const answer = (response) => response.writeHead(303, { location: '/orders/7' }).end();
  const { send, requests } = await serve({ method: 'post', answer });
  expect(await send()).toMatchObject({ status: 303, location: '/orders/7' });
  expect(requests).toHaveLength(1);
});

test('OpenAPI 3.2’s methods and whole-query parameter work', async () => {
  const form = bodyOf('application/x-www-form-urlencoded', { type: 'object' });
  const query = { operationId: 'op', parameters: [{ name: 'filter', in: 'querystring', ...form }] };
  const paths = { '/x': { query, additionalOperations: { COPY: { operationId: 'copy' } } } };
  const { send, tool } = await serve({ document: { openapi: '3.2.0', paths } });
  expect((await send({ filter: { a: 1, b: 'c d' } })).url).toBe('/v1/x?a=1&b=c%20d');
  expect((await tool('api_op')).approval).toBeUndefined();
  expect(await tool('api_copy')).toMatchObject({
    approval: 'required',
    source: { route: 'COPY /x' },
  });
});

test.each([
  [{ include: ['pet'] }, 8],
  [{ include: ['pet', 'tag:st*'], exclude: ['DELETE *', 'find*'] }, 8],
  [{ include: ['GET /user/*'] }, 3],
  [{ exclude: ['user'] }, 12],
])('%j chooses %i of the pet store’s tools', async (choice, count) => {
  const spec = 'node_modules/@readme/oas-examples/3.0/json/petstore.json';
  const { url } = await bystander();
  const { listTools, overview } = await deployTools({
    openapi: { api: { spec, baseUrl: url, ...choice } },
  });
  await overview();
  expect((await listTools()).filter(({ source }) => source)).toHaveLength(count);
});

test('an API whose proxy answers 502 is down', async () => {
  const proxy = await listen((_, response) => response.writeHead(502).end());
  onTestFinished(proxy.close);
  const { overview, describeSources } = await serve({ source: { baseUrl: proxy.url } });
  await overview();
  expect(describeSources()).toMatchObject([
    { name: 'api', health: 'down', problem: { code: 'source-server-error' } },
  ]);
});
