import { resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import Decimal from 'decimal.js';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '@/e2e/servers/listen';
import { startVerbatimMcp } from '@/e2e/servers/mcp';
import { deployTools, folderWith } from '@/e2e/support/deploy-tools';

const TOKEN = 'tok/en+0123456789';
const SETTINGS = { MAX_TOKENS: '1000', GIT_AUTHOR_NAME: 'Zhang Wei', DB_PASSWORD: 'admin' };

/** Every way in which JSON text can come from a source, each as a function from it to a result. */
async function everyRoute() {
  const mcp = await startVerbatimMcp();
  const api = await listen(async (request, response) =>
    request.url === '/broken' ? response.destroy() : response.end(await text(request)),
  );
  onTestFinished(() => Promise.all([mcp.close(), api.close()]));
  const paths = {
    '/say': { post: { operationId: 'say', requestBody: { content: { 'text/plain': {} } } } },
    '/broken': { get: { operationId: 'read' }, put: { operationId: 'write' } },
  };
  const headers = { 'X-Project-Key': 'ACME', 'X-Region': 'cn-north-1-prod', 'X-Api-Key': TOKEN };
  const args = [resolve('e2e/fixtures/verbatim-mcp.js')];
  const { call } = await deployTools(
    {
      openapi: { api: { spec: 'api.json', baseUrl: api.url, headers } },
      mcpServers: {
        plain: { url: mcp.url },
        events: { url: `${mcp.url}/events` },
        stdio: { command: process.execPath, args, env: SETTINGS },
      },
    },
    { INFLY_CHAT_DIR: folderWith({ 'api.json': JSON.stringify({ openapi: '3.1.0', paths }) }) },
  );
  const asText = (json) => JSON.stringify({ content: [{ type: 'text', text: json }] });
  const structured = (json) => `{"structuredContent":${json},${asText(json).slice(1)}`;
  const wrapped = (json) =>
    `{"structuredContent":${JSON.stringify({ result: json })},${asText(json).slice(1)}`;
  const routes = [
    (json) => call('plain_say', { result: wrapped(json) }),
    (json) => call('api_say', { body: json }),
    ...['plain', 'events', 'stdio'].flatMap((source) =>
      [asText, structured].map((wrap) => (json) => call(`${source}_say`, { result: wrap(json) })),
    ),
  ];
  return { call, send: (json) => Promise.all(routes.map((route) => route(json))) };
}

const number = fc.oneof(
  fc.stringMatching(/^-?(0|[1-9]\d{0,24})(\.\d{1,24})?([eE][+-]?\d{1,3})?$/, { size: 'medium' }),
  fc.double({ noNaN: true, min: -1e9, max: 1e9 }).map(String),
  fc.constantFrom('1000', '0.123456789012345678901', '9007199254740993', '1e999', '1e-999'),
);
const piece = fc.constantFrom(
  ...['"', '\\', ' ', ',', ':', '\n', '订单😀', '12345678901234567890', '0.1234567890123456789'],
  ...['ACME-7', 'cn-north-1-prod', '__proto__', ...Object.values(SETTINGS)],
);
const words = fc.string({ unit: piece, maxLength: 5 });

function expectedNumber(digits) {
  const holds = /^-?\d+$/.test(digits)
    ? Number.isSafeInteger(Number(digits))
    : new Decimal(digits).eq(Number(digits));
  return holds ? Number(digits) : digits;
}

/** Pairs of JSON text and the value that must arrive. */
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    number.map((digits) => [digits, expectedNumber(digits)]),
    fc.oneof(words, fc.boolean(), fc.constant(null)).map((one) => [JSON.stringify(one), one]),
    fc
      .array(tie('value'), { maxLength: 4 })
      .map((items) => [`[${items.map(([json]) => json)}]`, items.map(([, value]) => value)]),
    tie('object'),
  ),
  object: fc
    .uniqueArray(fc.tuple(words, tie('value')), { selector: ([key]) => key, maxLength: 4 })
    .map((fields) => [
      `{${fields.map(([key, [json]]) => `${JSON.stringify(key)}: ${json}`)}}`,
      Object.fromEntries(fields.map(([key, [, value]]) => [key, value])),
    ]),
}));

test('any JSON reaches the card and the model with its digits and text unchanged', async () => {
  const { send } = await everyRoute();
  const property = fc.asyncProperty(object, async ([json, value]) => {
    for (const { page: _, ...result } of await send(json)) {
      expect(JSON.stringify(result)).toBe(JSON.stringify({ output: value, forModel: value }));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('a credential is blanked however it is escaped, and a common word only where it is one', async () => {
  const { send } = await everyRoute();
  const json = String.raw`{"a":"tok\/en\u002B0123456789","role":"admin","password":"admin","dsn":"pg://app:admin@db"}`;
  for (const { output } of await send(json)) {
    expect(output).toEqual({
      a: '[redacted]',
      role: 'admin',
      password: '[redacted]',
      dsn: 'pg://app:[redacted]@db',
    });
  }
});

test('only a call that changes something is said to have perhaps run', async () => {
  const { call } = await everyRoute();
  expect(JSON.stringify(await call('api_read'))).not.toMatch(/may|effect|生效/);
  expect((await call('api_write')).problem.next.en).toContain('may or may not have run');
});
