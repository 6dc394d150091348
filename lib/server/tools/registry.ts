import { skipError } from '@/lib/core/errors/source';
import type { SourceKind } from '@/lib/server/config/tools/source-kinds';
import { kindOfSource } from '@/lib/server/config/tools/source-kinds';
import { stateReachesEveryInstance } from '@/lib/server/state/shared-state';
import { callForEach } from './call-for-each';
import { createTable } from './create-table';
import { fetchAllPages } from './fetch-all-pages';
import { queryData } from './query-data';
import { readDocument } from './read-document';
import { readTable } from './read-table';
import { searchTools } from './search-tools';
import 'server-only';
import type { Problem } from '@/lib/core/errors/app-error';
import type { User } from '@/lib/core/protocol/user';
import { getConfig } from '@/lib/server/config/config';
import { runningSources } from '@/lib/server/sources/running-sources';
import { sourceTools } from '@/lib/server/sources/source-tools';
import type { SourceState } from '@/lib/server/sources/tool-source';
import { toTools } from '@/lib/tools/from-sdk-tool';
import { builtInTools } from '@/lib/tools/registry';
import type { Tool } from '@/lib/tools/tool';

/** The tools in this project's own code. */
export const ownTools = [
  ...builtInTools.flatMap(toTools),
  queryData,
  readTable,
  readDocument,
  createTable,
  fetchAllPages,
  callForEach,
  searchTools(listReadyTools),
];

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
  return [...ownTools, ...fromSources].map(applyApproval).filter(canRun);
}

/** An approval that another instance can't find would fail at random. */
const canRun = ({ approval }: Tool) => approval !== 'required' || stateReachesEveryInstance();

/** These tools as they are offered, and those that can't be, with why. */
export function sortOut(all: Tool[]) {
  const tools = all.map(applyApproval);
  const { problem } = skipError('approval-needs-redis');
  return {
    tools: tools.filter(canRun),
    skipped: tools.filter((tool) => !canRun(tool)).map(({ spec }) => ({ id: spec.name, problem })),
  };
}

export interface SourceDescription extends Pick<SourceKind, 'isSearched' | 'starters'> {
  name: string;
  health: SourceState['health'];
  problem?: Problem;
  /** The source's own words on how to use it. */
  instructions?: string;
  /** The owner's words on what it holds. */
  description?: string;
}

/** The sources that this person is offered, as they are right now. */
export function describeSources(user?: User): SourceDescription[] {
  return runningSources(user).map(({ config: { name, kind, description }, state }) => ({
    name,
    description,
    isSearched: kindOfSource(kind).isSearched,
    starters: kindOfSource(kind).starters,
    health: state.health,
    ...(state.health === 'down' && { problem: state.problem }),
    ...(state.health === 'up' && { instructions: state.catalog.instructions }),
  }));
}

/** The owner has the last word on whether a tool only reads, and on whether it asks first. */
function applyApproval(tool: Tool): Tool {
  const { approval, readOnly } = getConfig().tools;
  const isDeclared = readOnly.includes(tool.spec.name);
  const asks = approval[tool.spec.name] ?? (isDeclared ? false : undefined);
  if (typeof asks !== 'boolean') return tool;
  return {
    ...tool,
    readOnly: isDeclared || tool.readOnly,
    approval: asks ? (tool.approval ?? 'required') : undefined,
  };
}
