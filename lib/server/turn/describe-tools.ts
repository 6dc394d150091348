import 'server-only';
import type { ListedSource, ListedTool, ToolsOverview } from '@/lib/core/protocol/tools-overview';
import { redactReply } from '@/lib/server/config/redact';
import { applyApproval, ownTools } from '@/lib/server/sources/list-tools';
import { sourceTools } from '@/lib/server/sources/source-tools';
import type { ToolSource } from '@/lib/server/sources/tool-source';
import type { Tool } from '@/lib/tools/tool';

export function describeTools(running: ToolSource[]): ToolsOverview {
  const sources: ListedSource[] = [
    { name: '', kind: 'built-in', health: 'up', tools: list(ownTools), skipped: [] },
    ...running.map(describeSource),
  ];
  return { sources };
}

function describeSource(source: ToolSource): ListedSource {
  const { config, state } = source;
  return {
    name: config.name,
    kind: config.kind,
    health: state.health,
    problem: state.health === 'down' ? state.problem : undefined,
    tools: list(sourceTools(source, ownTools)),
    skipped: state.health === 'up' ? redactReply(state.catalog.skipped) : [],
  };
}

function list(tools: Tool[]): ListedTool[] {
  return tools.map(applyApproval).map(({ spec, description, approval }) => ({
    ...spec,
    description,
    asksFirst: approval !== undefined,
  }));
}
