import { randomUUID } from 'node:crypto';
import { resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createServer } from '@modelcontextprotocol/server-everything/dist/server/index.js';
import { listen } from './listen';
import { answerVerbatim } from './verbatim.js';

/** Its other tools show its environment or reach the internet. */
export const REFERENCE_TOOLS = [
  'echo',
  'get-sum',
  'get-structured-content',
  'get-tiny-image',
  'trigger-long-running-operation',
];

export const REFERENCE_OVER_STDIO = {
  command: process.execPath,
  args: [resolve('node_modules/@modelcontextprotocol/server-everything/dist/index.js'), 'stdio'],
  include: REFERENCE_TOOLS,
};

/**
 * The reference MCP server at /mcp and /sse, on loopback only, which its own HTTP mode is not.
 * `extend` may add tools to it. `intercept` may answer a request itself, by returning true.
 */
export async function startMcp(extend) {
  const sessions = new Map();
  const mcp = { sessions, calls: [], intercept: undefined };

  async function open(transport) {
    const { server, cleanup } = createServer();
    extend?.(server);
    transport.onclose = () => {
      sessions.delete(transport.sessionId);
      cleanup(transport.sessionId);
    };
    await server.connect(transport);
    return transport;
  }

  const listener = await listen(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : undefined;
    if (body?.method === 'tools/call') mcp.calls.push(body.params);
    if (mcp.intercept?.(request, response, body)) return;

    const { pathname, searchParams } = new URL(request.url, listener.url);
    if (pathname === '/sse') {
      const transport = await open(new SSEServerTransport('/messages', response));
      return sessions.set(transport.sessionId, transport);
    }
    const id = request.headers['mcp-session-id'] ?? searchParams.get('sessionId');
    if (id && !sessions.has(id)) return response.writeHead(404).end();
    if (pathname === '/messages')
      return sessions.get(id).handlePostMessage(request, response, body);

    const transport =
      sessions.get(id) ??
      (await open(
        new StreamableHTTPServerTransport({
          sessionIdGenerator: randomUUID,
          onsessioninitialized: (newId) => sessions.set(newId, transport),
        }),
      ));
    await transport.handleRequest(request, response, body);
  });
  return Object.assign(mcp, listener);
}

/** `answerVerbatim` over HTTP. At /events it answers in an event stream. */
export function startVerbatimMcp(options) {
  return listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const answer = answerVerbatim(await json(request), options);
    if (!answer) return response.writeHead(202).end();
    const streams = request.url === '/events';
    response.setHeader('content-type', streams ? 'text/event-stream' : 'application/json');
    response.end(streams ? `data: ${answer}\r\n\r\n` : answer);
  });
}
