import { expect, onTestFinished, test } from 'vitest';
import { freePort, listen } from '@/e2e/servers/listen';
import { deployTools } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';
import { estimateTokens } from '@/lib/core/context/estimate-tokens';

const SUBJECTS = ['invoice', 'shipment', 'refund', 'coupon'];

/** An API with `count` operations, one of which has a huge schema. */
async function deploy(count, others = {}) {
  const huge = Array.from({ length: 300 }, (_, at) => ({
    name: `filter${at}`,
    in: 'query',
    description: 'Narrows the list. '.repeat(9),
    schema: { type: 'integer' },
  }));
  const operation = (at) => ({
    operationId: `list_${SUBJECTS[at % 4]}_${at}`,
    summary: `List ${SUBJECTS[at % 4]} records`,
    parameters: at === 0 ? huge : [],
  });
  const paths = Object.fromEntries(
    Array.from({ length: count }, (_, at) => [`/${at}`, { get: operation(at) }]),
  );
  const server = await listen(({ url }, response) =>
    response
      .setHeader('content-type', 'application/json')
      .end(JSON.stringify(url === '/spec' ? { openapi: '3.1.0', paths } : { url })),
  );
  onTestFinished(server.close);
  const deployed = await deployTools({
    openapi: { api: { spec: `${server.url}/spec`, baseUrl: server.url } },
    ...others,
  });
  await deployed.overview();
  return (await import('@/e2e/support/play-turn')).playTurn;
}

const fromApi = (names) => names.filter((name) => name.startsWith('api_'));
const tokensOf = ({ prompt, tools }) => estimateTokens(JSON.stringify([prompt, tools]));

test('among 4,000 tools, hello is cheap, a search loads ten, and they stay for the conversation', async () => {
  const playTurn = await deploy(4000);
  const first = await playTurn([question('你好')], [['search_tools', { query: 'refunds' }]]);
  expect(tokensOf(first.requests[0])).toBeLessThan(6000);
  expect(first.requests[0].prompt[0].content).toMatch(/api.*English/s);
  expect(fromApi(first.offered[0])).toEqual([]);
  expect(fromApi(first.offered[1])).toEqual(Array(10).fill(expect.stringContaining('refund')));

  const second = await playTurn(
    [question('你好'), first.message, question('More')],
    [['api_list_coupon_3', {}]],
  );
  expect(fromApi(second.offered[0])).toEqual(fromApi(first.offered[1]));
  expect(second.calls[0].output).toEqual({ url: '/3' });
});

test('a tool that is switched off can be neither found nor called', async () => {
  const playTurn = await deploy(200);
  const calls = [
    ['search_tools', { query: 'api_list_coupon_3' }],
    ['api_list_coupon_3', {}],
  ];
  const one = await playTurn([question('Go')], calls, {
    settings: { disabledTools: ['api_list_coupon_3'] },
  });
  expect(one.calls[0].output.loaded.map(({ name }) => name)).not.toContain('api_list_coupon_3');
  expect(one.calls[1].problem.code).toBe('unknown-tool');
  const all = await playTurn([question('Go')], calls, { settings: { disabledTools: ['api/*'] } });
  expect(all.calls.map(({ problem }) => problem.code)).toEqual(['unknown-tool', 'unknown-tool']);
});

test('a small set is sent whole, with a huge schema shortened and still validated in full', async () => {
  const playTurn = await deploy(8);
  const { offered, requests, calls } = await playTurn(
    [question('Go')],
    [['api_list_invoice_0', { filter299: 'many' }]],
  );
  expect(fromApi(offered[0])).toHaveLength(8);
  expect(offered[0]).not.toContain('search_tools');
  expect(tokensOf(requests[0])).toBeLessThan(6000);
  expect(calls[0].problem.detail).toContain('filter299');
});

test('a source that is down is named to the model and in the chat', async () => {
  const playTurn = await deploy(1, {
    mcpServers: { tickets: { url: `http://127.0.0.1:${await freePort()}/mcp` } },
  });
  const { reply, requests } = await playTurn([question('Go')], []);
  expect(requests[0].prompt[0].content).toContain('tickets is down');
  expect(reply.sourcesDown).toEqual(['tickets']);
});
