const SAY = {
  name: 'say',
  inputSchema: { type: 'object', properties: { result: { type: 'string' } } },
  annotations: { readOnlyHint: true },
};

/** An MCP server's answer to one message, written by hand so that it may be what no SDK writes. */
export function answerVerbatim(
  { id, method, params },
  { tools = [SAY], call = ({ result }) => result } = {},
) {
  if (id === undefined) return undefined;
  const serverInfo = { name: 'verbatim', version: '1' };
  const result = {
    initialize: () =>
      JSON.stringify({ protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo }),
    'tools/list': () => JSON.stringify({ tools }),
    'tools/call': () => call(params.arguments),
  }[method]?.();
  const outcome = result ? `"result":${result}` : '"error":{"code":-32601,"message":"Unknown"}';
  return `{"jsonrpc":"2.0","id":${JSON.stringify(id)},${outcome}}`;
}
