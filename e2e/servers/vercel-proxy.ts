import { request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listen } from './listen';

const MAX_BYTES = 4_500_000;

/** Vercel's shape: each request goes to the next instance, and a body is at most 4.5 MB each way. */
export async function startVercelProxy(instances) {
  let turn = 0;
  const overLimit = [];
  const server = await listen(async (request, response) => {
    const body = await buffer(request);
    if (body.length > MAX_BYTES) {
      overLimit.push(request.url);
      return response.writeHead(413).end('FUNCTION_PAYLOAD_TOO_LARGE');
    }
    const isApi = request.url.startsWith('/api/');
    const { port } = instances[isApi ? turn++ % instances.length : 0];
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
