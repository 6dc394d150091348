import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort } from './listen';

/** Serves a spec's examples on loopback, and refuses any request that the spec doesn't allow. */
export async function startPrism(spec) {
  const port = await freePort();
  const cli = 'node_modules/@stoplight/prism-cli/dist/index.js';
  const child = spawn(process.execPath, [cli, 'mock', spec, '-h', '127.0.0.1', '-p', `${port}`]);
  const exited = once(child, 'exit');
  let log = '';
  await new Promise((resolve, reject) => {
    child.stdout.on('data', (chunk) => {
      log += chunk;
      if (log.includes('Prism is listening')) resolve();
    });
    exited.then(() => reject(new Error(`Prism did not start:\n${log}`)));
  });
  return {
    url: `http://127.0.0.1:${port}`,
    async close() {
      child.kill();
      await exited;
    },
  };
}
