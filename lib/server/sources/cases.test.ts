import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import cases from '@/e2e/fixtures/sources.json';
import { listen } from '@/e2e/servers/listen';
import { startVerbatimMcp } from '@/e2e/servers/mcp';
import { deployTools } from '@/e2e/support/deploy-tools';

/** Each starts the case's server, which notes what it is sent in `seen`, and gives its configuration. */
const SERVERS = {
  async mcp({ tool, otherTools = [], result }, seen) {
    const call = (input) => seen.push(input) && JSON.stringify(result);
    const { url, close } = await startVerbatimMcp({ tools: [tool, ...otherTools], call });
    onTestFinished(close);
    return { mcpServers: { s: { url } } };
  },
  async openapi({ document, reply }, seen) {
    const { url, close } = await listen(async (request, response) => {
      if (request.url === '/spec') return response.end(JSON.stringify(document));
      if (request.method !== 'HEAD') seen.push(`${request.url} ${await text(request)}`);
      response
        .setHeader('content-type', reply.type)
        .end(reply.text ?? Buffer.from(reply.hex, 'hex'));
    });
    onTestFinished(close);
    return { openapi: { s: { spec: `${url}/spec`, baseUrl: url } } };
  },
};

test.each(cases)('$name', async ({ input, check }) => {
  const seen = [];
  const { tool, call } = await deployTools(await SERVERS[input.via](input, seen));
  const { approval, parameters } = await tool('s_t');
  const result = await call('s_t', input.arguments);
  expect(result).toHaveProperty('forModel');

  const told = JSON.stringify(result.forModel);
  for (const words of check.modelSees ?? []) expect(told).toContain(words);
  for (const words of check.modelNot ?? []) expect(told).not.toContain(words);
  if (check.request) expect(seen).toEqual([expect.stringContaining(check.request)]);
  if (check.received) expect(seen).toEqual([check.received]);
  if (check.schemaNot) expect(parameters.properties).not.toHaveProperty(check.schemaNot);
  if (check.asks) expect(approval).toBe('required');
});

test('a tool that can’t be read is skipped, and its neighbours are offered', async () => {
  const tools = [
    null,
    { name: 'list', inputSchema: { type: 'array' } },
    { name: 't', description: null },
  ];
  const { source } = await deployTools(
    await SERVERS.mcp({ tool: tools[0], otherTools: tools.slice(1) }),
  );
  expect(await source('s')).toMatchObject({
    tools: [{ name: 's_t' }],
    skipped: [{ id: '#1' }, { id: 'list' }],
  });
});
