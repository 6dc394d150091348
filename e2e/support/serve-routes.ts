import { AsyncLocalStorage } from 'node:async_hooks';
import { buffer } from 'node:stream/consumers';
import { NextRequest, NextResponse } from 'next/server';
import { listen } from '../servers/listen';

globalThis.servedRequest ??= new AsyncLocalStorage();
const served = globalThis.servedRequest;

/** What `next/headers` must be mocked with. */
export const nextHeaders = {
  headers: async () => served.getStore().request.headers,
  async cookies() {
    const { request, reply } = served.getStore();
    return {
      get: (name) => reply.cookies.get(name) ?? request.cookies.get(name),
      set: (...cookie) => reply.cookies.set(...cookie),
    };
  },
};

/** Serves route modules, given by their paths, over HTTP and with no build. */
export async function serveRoutes(routes) {
  const server = await listen(async (incoming, outgoing) => {
    const { method, headers } = incoming;
    const body = method === 'GET' ? undefined : await buffer(incoming);
    const request = new NextRequest(server.url + incoming.url, { method, headers, body });
    const reply = new NextResponse();
    const handle = routes[request.nextUrl.pathname][method];
    const response = await served.run({ request, reply }, () => handle(request));
    outgoing.writeHead(response.status, {
      ...Object.fromEntries(response.headers),
      'set-cookie': reply.headers.getSetCookie(),
    });
    for await (const chunk of response.body ?? []) outgoing.write(chunk);
    outgoing.end();
  });
  return server;
}
