import { SOURCE_KINDS } from '@/lib/server/config/tools/source-kinds';
import 'server-only';
import { requestError } from '@/lib/core/errors/request';
import type { ChatSettings } from '@/lib/core/protocol/chat-request';
import { isDisabled } from '@/lib/core/protocol/is-disabled';
import type {
  ListedSource,
  ToolDetails,
  ToolsOffer,
  ToolsOverview,
} from '@/lib/core/protocol/tools-overview';
import { redactReply } from '@/lib/server/config/redact';
import { findModel } from '@/lib/server/models/catalogue';
import { sourceTools } from '@/lib/server/sources/source-tools';
import type { ToolSource } from '@/lib/server/sources/tool-source';
import { ownTools, sortOut } from '@/lib/server/tools/registry';
import type { Tool } from '@/lib/tools/tool';
import { defineAll } from './offer/offer-tools';

/** The overview is asked for every few seconds while it is on screen. */
const LONGEST_IN_OVERVIEW = 50;

export function describeTools(running: ToolSource[]): ToolsOverview {
  const builtIn: ListedSource = { name: '', kind: 'built-in', health: 'up', ...list(ownTools, []) };
  return { sources: [builtIn, ...running.map((one) => describe(one, LONGEST_IN_OVERVIEW))] };
}

export function describeSource(running: ToolSource[], name: string): ListedSource {
  const source = running.find(({ config }) => config.name === name);
  if (!source) throw requestError('tool-not-offered');
  return describe(source);
}

export function describeTool(tools: Tool[], name: string): ToolDetails {
  const tool = tools.find(({ spec }) => spec.name === name);
  if (!tool) throw requestError('tool-not-offered');
  return { ...tool.spec, description: tool.description };
}

export function describeOffer(tools: Tool[], { model, disabledTools }: ChatSettings): ToolsOffer {
  const { context, endpoint } = findModel(model);
  const disabled = new Set(disabledTools);
  const fromSources = tools.filter(
    ({ spec, source }) => source && !isDisabled(disabled, spec.name, source.name),
  );
  return { bySearch: endpoint.supportsTools && !defineAll(fromSources, context) };
}

function describe(source: ToolSource, longest?: number): ListedSource {
  const { config, state } = source;
  const skipped = state.health === 'up' ? state.catalog.skipped : [];
  return {
    name: config.name,
    kind: config.kind,
    label: SOURCE_KINDS[config.kind].label,
    health: state.health,
    problem: state.health === 'down' ? state.problem : undefined,
    ...list(sourceTools(source, ownTools), skipped, longest),
  };
}

function list(all: Tool[], unsupported: ListedSource['skipped'], longest = Infinity) {
  const { tools, skipped: leftOut } = sortOut(all);
  const skipped = [...unsupported, ...leftOut];
  const unlessLong = <T>(items: T[]) => (items.length > longest ? [] : items);
  return {
    toolCount: tools.length,
    tools: unlessLong(tools).map(({ spec: { name, title }, source, approval }) => ({
      name,
      title,
      tags: source?.tags ?? [],
      route: source?.route,
      asksFirst: approval !== undefined,
    })),
    skippedCount: skipped.length,
    skipped: redactReply(unlessLong(skipped)),
  };
}
