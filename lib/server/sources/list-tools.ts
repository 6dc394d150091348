import 'server-only';
import type { Problem } from '@/lib/core/errors/app-error';
import type { User } from '@/lib/core/protocol/user';
import { getConfig } from '@/lib/server/config/config';
import { toTools } from '@/lib/tools/from-sdk-tool';
import { builtInTools } from '@/lib/tools/registry';
import type { Tool } from '@/lib/tools/tool';
import { runningSources } from './running-sources';
import { sourceTools } from './source-tools';
import type { SourceState } from './tool-source';

/** The tools in this project's own code. */
export const ownTools = builtInTools.flatMap(toTools);

/** The tools for a turn. A source that has only just started gets a moment to list its own. */
export async function listTools(user?: User): Promise<Tool[]> {
  const started = () => Promise.all(runningSources(user).map((source) => source.started));
  // Only a source that has started knows whether each person needs a listing of their own.
  await started().then(started);
  return listReadyTools(user);
}

/** The tools that this deployment offers right now, without waiting for any source. */
export function listReadyTools(user?: User): Tool[] {
  const fromSources = runningSources(user).flatMap((source) => sourceTools(source, ownTools));
  return [...ownTools, ...fromSources].map(applyApproval);
}

export interface SourceDescription {
  name: string;
  health: SourceState['health'];
  problem?: Problem;
  /** The source's own words on how to use it. */
  instructions?: string;
}

/** The sources that this person is offered, as they are right now. */
export function describeSources(user?: User): SourceDescription[] {
  return runningSources(user).map(({ config: { name }, state }) => ({
    name,
    health: state.health,
    ...(state.health === 'down' && { problem: state.problem }),
    ...(state.health === 'up' && { instructions: state.catalog.instructions }),
  }));
}

/** The owner has the last word on whether a tool asks first. */
export function applyApproval(tool: Tool): Tool {
  const asks = getConfig().tools.approval[tool.spec.name];
  if (typeof asks !== 'boolean') return tool;
  return { ...tool, approval: asks ? (tool.approval ?? 'required') : undefined };
}
