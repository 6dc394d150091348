import { request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from './listen';

const MAX_BYTES = 4_500_000;

/** Vercel's shape: each request goes to the next instance, and a body is at most 4.5 MB each way. */
export function startVercelProxy(instances) {
  let turn = 0;
  return startLimitedProxy(
    ({ url }) => instances[url.startsWith('/api/') ? turn++ % instances.length : 0],
  );
}

/** `route` gives the port for a request, and may change the request. */
export async function startLimitedProxy(route) {
  const overLimit = [];
  const server = await listen(async (request, response) => {
    const body = await buffer(request);
    if (body.length > MAX_BYTES) {
      overLimit.push(request.url);
      return response.writeHead(413).end('FUNCTION_PAYLOAD_TOO_LARGE');
    }
    const { port } = await route(request, response);
    const { method, url: path, headers } = request;
    forward({ host: '127.0.0.1', port, method, path, headers, agent: false }, (answer) => {
      let size = 0;
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
      answer.on('data', ({ length }) => {
        size += length;
        if (size <= MAX_BYTES) return;
        overLimit.push(path);
        response.destroy();
      });
    })
      .on('error', () => response.destroy())
      .end(body);
  });
  return { ...server, overLimit };
}
