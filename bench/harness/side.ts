import { setTimeout } from 'node:timers/promises';
import { startInfly } from '../../e2e/servers/infly';
import { freePort } from '../../e2e/servers/listen';
import { NO_LIMITS, startApp } from '../../e2e/support/start-app';
import type { Exchange } from './model';

/** The Next app that holds the floor and the stock stack. */
export const BASELINES = 'bench/baselines';
/** Outlasts the keep-alive of idle connections, whose buffers would blur a reading of memory. */
export const REST_MS = 6000;
export const SIDE_NAMES = ['floor', 'stock', 'product'] as const;
export type SideName = (typeof SIDE_NAMES)[number];
export type Side = Awaited<ReturnType<typeof startSide>>;

/** One of the compared apps, in a process of its own, with a local model server behind it. */
export async function startSide(name: SideName, settings: Record<string, string> = {}) {
  const model = {
    /** Answers each question. Workloads put their own here. */
    answer: (exchange: Exchange): unknown => exchange.text('Hello').finish(),
    afterTool: (exchange: Exchange): unknown => exchange.text('Done.').finish(),
  };
  const infly = await startInfly((exchange: Exchange) =>
    exchange.body.messages.at(-1)?.role === 'tool'
      ? model.afterTool(exchange)
      : model.answer(exchange),
  );

  const probePort = await freePort();
  const env = {
    ...infly.env,
    ...NO_LIMITS,
    PUBLIC_ACCESS: 'true',
    ...settings,
    PROBE_PORT: String(probePort),
    NODE_OPTIONS: `--expose-gc --import ${new URL('probe.js', import.meta.url)}`,
  };
  const isProduct = name === 'product';
  const app = await startApp(env, isProduct ? '.' : BASELINES);
  const hasTools = () => app.log().includes('tool-source-up');
  const probe = async (reading: string) =>
    Number(await (await fetch(`http://127.0.0.1:${probePort}/${reading}`)).text());

  return {
    name,
    model,
    env,
    pid: app.pid as number,
    hasTools,
    async untilTools() {
      while (!hasTools()) await setTimeout(100);
    },
    requests: infly.exchanges as Exchange[],
    pageUrl: isProduct ? app.url : `${app.url}/${name}`,
    apiUrl: isProduct ? `${app.url}/api/chat` : `${app.url}/${name}/api`,
    cpuMs: () => probe('cpu'),
    /** What is still reachable after a collection. */
    memoryMb: () => probe('memory'),
    openUpstream: () => (infly.exchanges as Exchange[]).filter(({ closed }) => !closed).length,
    async stop() {
      await app.stop();
      await infly.close();
    },
  };
}

/** Runs `measure` on a product with these settings, which is stopped afterwards. */
export async function withProduct<Result>(
  settings: Record<string, string>,
  measure: (side: Side) => Promise<Result>,
) {
  const side = await startSide('product', settings);
  try {
    return await measure(side);
  } finally {
    await side.stop();
  }
}
