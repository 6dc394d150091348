import 'server-only';
import { redactReply } from '@/lib/config/redact';
import { measureTools } from '@/lib/context/length-error';
import { chosenModel } from '@/lib/stream/deployment';
import { describeDeployment } from '@/lib/turn/describe-deployment';
import { builtInTools } from '../registry';
import type { Tool } from '../tool';
import type { ListedSource, ListedTool, ToolsOverview } from '../tools-overview';
import { applyApproval } from './apply-approval';
import { sourceTools } from './source-tools';
import type { ToolSource } from './tool-source';

export function describeTools(running: ToolSource[]): ToolsOverview {
  const sources: ListedSource[] = [
    { name: '', kind: 'built-in', health: 'up', tools: list(builtInTools), skipped: [] },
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
    tools: list(sourceTools(source, builtInTools)),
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
