// Loaded into each server under test, to report its CPU time and memory on a loopback port.
import { createServer } from 'node:http';
import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';

// Dropping idle code in the middle of a measurement would hide as much growth.
setFlagsFromString('--no-flush-bytecode');

const readings = {
  '/cpu'() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  '/memory'() {
    globalThis.gc();
    globalThis.gc();
    const { heapUsed, external } = process.memoryUsage();
    return (heapUsed + external) / 1e6;
  },
};

if (isMainThread) {
  createServer((request, response) => response.end(String(readings[request.url]?.())))
    .listen(Number(process.env.PROBE_PORT), '127.0.0.1')
    .unref();
}
