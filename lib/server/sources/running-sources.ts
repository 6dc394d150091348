import 'server-only';
import { LRUCache } from 'lru-cache';
import { after } from 'next/server';
import type { User } from '@/lib/core/protocol/user';
import { getConfig, hasSampleCompany } from '@/lib/server/config/config';
import { matchesUser } from '@/lib/server/config/people/user-patterns';
import type { SourceConfig } from '@/lib/server/config/tools/source-kinds';
import { SAMPLE_SOURCE } from '@/lib/server/config/tools/source-kinds';
import { log } from '@/lib/server/runtime/log';
import { processWide } from '@/lib/server/runtime/process-wide';
import { type SourceState, ToolSource } from './tool-source';

const running = processWide('tool-sources', () => new Map<string, ToolSource>());

/** A server that lists its tools only to someone who has connected may list others for each. */
const personal = processWide(
  'personal-sources',
  () =>
    new LRUCache<string, ToolSource>({
      max: 2000,
      ttl: 60 * 60 * 1000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
      dispose: (source) => void source.close().catch(() => {}),
    }),
);

function offeredSources(): SourceConfig[] {
  if (hasSampleCompany(getConfig())) return [SAMPLE_SOURCE];
  const { tools, PUBLIC_ACCESS } = getConfig();
  return tools.sources.filter((config) => config.public || !PUBLIC_ACCESS);
}

export function startSources() {
  for (const config of offeredSources()) sharedSource(config);
}

/** The sources that this person is offered, as they are now. Starts or rechecks those that are due. */
export function runningSources(user?: User): ToolSource[] {
  return offeredSources()
    .filter(({ users }) => !users || (user && matchesUser(users, user.email)))
    .map((config) => {
      const shared = sharedSource(config);
      const isLocked = shared.state.health === 'up' && shared.state.catalog.isLocked;
      return user && isLocked ? personalSource(config, user) : shared;
    });
}

function sharedSource(config: SourceConfig): ToolSource {
  const source =
    running.get(config.name) ?? new ToolSource(config, (state) => logHealth(config.name, state));
  running.set(config.name, source);
  return keptCurrent(source);
}

const personalKey = (source: string, { id, email }: User) => JSON.stringify([source, id, email]);

export const forgetPersonalSource = (source: string, user: User) =>
  personal.delete(personalKey(source, user));

function personalSource(config: SourceConfig, user: User): ToolSource {
  const key = personalKey(config.name, user);
  const source = personal.get(key) ?? new ToolSource(config, undefined, user);
  personal.set(key, source);
  return keptCurrent(source);
}

function keptCurrent(source: ToolSource): ToolSource {
  const checking = source.checkIfDue();
  // An instance that was frozen in mid-check would wake to a timeout, and blame the source.
  if (checking && process.env.VERCEL) after(checking);
  return source;
}

function logHealth(source: string, state: SourceState) {
  const problem = state.health === 'down' ? state.problem : undefined;
  log(`tool-source-${state.health}`, { source, code: problem?.code, detail: problem?.detail });
}

/** For shutdown: ends checks and stops the programs of stdio servers. */
export async function closeToolSources(): Promise<void> {
  const sources = [...running.values(), ...personal.values()];
  await Promise.allSettled(sources.map((source) => source.close()));
}
