import 'server-only';
import type { Problem } from '@/lib/core/errors/app-error';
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
export async function listTools(): Promise<Tool[]> {
  await Promise.all(runningSources().map((source) => source.started));
  return listReadyTools();
}

/** The tools that this deployment offers right now, without waiting for any source. */
export function listReadyTools(): Tool[] {
  const fromSources = runningSources().flatMap((source) => sourceTools(source, ownTools));
  return [...ownTools, ...fromSources].map(applyApproval);
}

export interface SourceDescription {
  name: string;
  health: SourceState['health'];
  problem?: Problem;
  /** The source's own words on how to use it. */
  instructions?: string;
}

/** The sources that visitors are offered, as they are right now. */
export function describeSources(): SourceDescription[] {
  return runningSources().map(({ config: { name }, state }) => ({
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
