import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves `handler` on a free loopback port. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

export async function freePort() {
  const { port, close } = await listen(() => {});
  await close();
  return port;
}
