import 'server-only';
import { after } from 'next/server';
import { getConfig } from '@/lib/server/config/config';
import { log } from '@/lib/server/runtime/log';
import { processWide } from '@/lib/server/runtime/process-wide';
import { type SourceState, ToolSource } from './tool-source';

const running = processWide('tool-sources', () => new Map<string, ToolSource>());

/** The sources that visitors are offered, as they are now. Starts or rechecks those that are due. */
export function runningSources(): ToolSource[] {
  const { tools, PUBLIC_ACCESS } = getConfig();
  return tools.sources
    .filter((config) => config.public || !PUBLIC_ACCESS)
    .map((config) => {
      const source =
        running.get(config.name) ??
        new ToolSource(config, (state) => logHealth(config.name, state));
      running.set(config.name, source);
      const checking = source.checkIfDue();
      // An instance that was frozen in mid-check would wake to a timeout, and blame the source.
      if (checking && process.env.VERCEL) after(checking);
      return source;
    });
}

function logHealth(source: string, state: SourceState) {
  const problem = state.health === 'down' ? state.problem : undefined;
  log(`tool-source-${state.health}`, { source, code: problem?.code, detail: problem?.detail });
}

/** For shutdown: ends checks and stops the programs of stdio servers. */
export async function closeToolSources(): Promise<void> {
  await Promise.allSettled([...running.values()].map((source) => source.close()));
}
