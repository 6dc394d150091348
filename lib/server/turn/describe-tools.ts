import 'server-only';
import { measureTools } from '@/lib/core/context/length-error';
import { chosenModel } from '@/lib/core/protocol/deployment';
import type { ListedSource, ListedTool, ToolsOverview } from '@/lib/core/protocol/tools-overview';
import { redactReply } from '@/lib/server/config/redact';
import { applyApproval, ownTools } from '@/lib/server/sources/list-tools';
import { sourceTools } from '@/lib/server/sources/source-tools';
import type { ToolSource } from '@/lib/server/sources/tool-source';
import type { Tool } from '@/lib/tools/tool';
import { describeDeployment } from './describe-deployment';

export function describeTools(running: ToolSource[]): ToolsOverview {
  const sources: ListedSource[] = [
    { name: '', kind: 'built-in', health: 'up', tools: list(ownTools), skipped: [] },
    ...running.map(describeSource),
  ];
  const deployment = describeDeployment([]);
  const model = deployment.models.find((one) => one.supportsTools) ?? chosenModel(deployment, {});
  return {
    sources,
    context: measureTools(
      model,
      sources.flatMap(({ tools }) => tools),
    ),
  };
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
  const offered = describeDeployment(tools).tools;
  return tools.map(applyApproval).map(({ spec, description, approval }, index) => ({
    ...spec,
    description,
    asksFirst: approval !== undefined,
    tokens: offered[index]?.tokens ?? 0,
  }));
}
