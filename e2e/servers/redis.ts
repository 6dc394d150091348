import { findServer, serverEnvironment } from '../../scripts/find-server.js';
import { freePort } from './listen';
import { startProgram } from './start-program';

/** A real Redis on loopback, which takes no snapshot unasked. */
export async function startRedis(port, folder = '.') {
  port ??= await freePort();
  const args = ['--bind', '127.0.0.1', '--port', port, '--save', '', '--dir', folder];
  const redis = await startProgram(
    findServer('redis-server'),
    args,
    { env: serverEnvironment() },
    /Ready to accept/,
  );
  return { ...redis, port, url: `redis://127.0.0.1:${port}` };
}
