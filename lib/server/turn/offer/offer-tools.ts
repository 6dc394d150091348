import type { PastCall } from '@/lib/core/context/history';
import { askedPage } from '@/lib/core/schema/paging-fields';
import type { RunnerSetup } from '@/lib/server/runner/setup';
import 'server-only';
import type { LanguageModelV4FunctionTool } from '@ai-sdk/provider';
import { capTokens, estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { PastTurn } from '@/lib/core/context/history';
import type { ConversationData } from '@/lib/server/data/held/conversation-data';
import { shortenSchema } from '@/lib/server/search/shorten-schema';
import { SEARCH_TOOLS } from '@/lib/server/tools/search-tools';
import type { Tool } from '@/lib/tools/tool';

/** Sources' tools take at most this share of the context. OpenAI refuses more than 128 tools. */
const SHARE = 1 / 4;
const MAX_TOKENS = 24_000;
const MAX_TOOLS = 100;
const LOADED_BY_A_SEARCH = 10;

const ASKS = '\nThe app asks the user to approve each call, so don’t ask them first.';

export interface Definition {
  tool: LanguageModelV4FunctionTool;
  tokens: number;
}

const definitions = new WeakMap<Tool['spec'], Map<number, Definition>>();

/** What the model is given of a tool. Arguments are still validated against all of its schema. */
export function define(tool: Tool, maxTokens = Infinity): Definition {
  const known = definitions.get(tool.spec) ?? new Map<number, Definition>();
  definitions.set(tool.spec, known);
  const definition = known.get(maxTokens) ?? shorten(tool, maxTokens);
  known.set(maxTokens, definition);
  return definition;
}

function shorten(
  { spec: { name }, description: whole, parameters, approval }: Tool,
  maxTokens: number,
): Definition {
  const description =
    (maxTokens === Infinity ? whole : capTokens(whole, maxTokens / 3)) + (approval ? ASKS : '');
  const room = maxTokens - estimateTokens(JSON.stringify({ name, description, inputSchema: 0 }));
  const inputSchema = (room === Infinity ? parameters : shortenSchema(parameters, room)) as object;
  const tokens = estimateTokens(JSON.stringify({ name, description, inputSchema }));
  return { tool: { type: 'function', name, description, inputSchema }, tokens };
}

const roomFor = (context: number) => Math.min(MAX_TOKENS, Math.floor(context * SHARE));

export const sumTokens = (offered: Definition[]) =>
  offered.reduce((sum, { tokens }) => sum + tokens, 0);

/** The definitions of these sources' tools, if they are few and small enough to be sent every time. */
export function defineAll(fromSources: Tool[], context: number): Definition[] | undefined {
  const room = roomFor(context);
  if (fromSources.length > MAX_TOOLS) return undefined;
  const all: Definition[] = [];
  for (const tool of fromSources) {
    all.push(define(tool, Math.floor(room / 3)));
    if (sumTokens(all) > room) return undefined;
  }
  return all;
}

/** The tools for the next step. Any other in `tools` runs all the same if it is called. */
export function offerTools(
  model: { context: number },
  {
    tools,
    history = [],
    data,
  }: Pick<RunnerSetup, 'tools' | 'history'> & { data?: ConversationData },
): Definition[] {
  const own: Tool[] = [];
  const fromSources: Tool[] = [];
  for (const tool of tools.values()) (tool.source ? fromSources : own).push(tool);

  const now = {
    tables: [...(data?.tables.values() ?? [])],
    documents: data?.documents.size ?? 0,
    hasSources: fromSources.length > 0,
    hasPages: fromSources.some(canPage),
  };
  const offered = own.filter((tool) => tool.isOfUse?.(now) ?? true).map((tool) => define(tool));
  const others = tools.has(SEARCH_TOOLS)
    ? loaded(tools, history, model.context)
    : defineAll(fromSources, model.context);
  return [...offered, ...(others ?? [])];
}

const paging = new WeakMap<Tool['spec'], boolean>();

function canPage({ spec }: Tool): boolean {
  if (!paging.has(spec)) paging.set(spec, askedPage(spec.schema, {}) !== undefined);
  return paging.get(spec) === true;
}

/** What has been found or called in this conversation, the newest for as long as there is room. */
function loaded(tools: Map<string, Tool>, history: PastTurn[], context: number): Definition[] {
  const calls = history.flatMap(({ steps }) => steps.flatMap((step) => step.calls));
  const always = [...tools].flatMap(([name, { source }]) => (source?.isAlwaysLoaded ? name : []));
  const namesIn = (list: PastCall[]) => [
    ...new Set([...always, ...list.flatMap((call) => call.loaded ?? call.name)]),
  ];
  const [names, order] = [namesIn(calls.toReversed()), namesIn(calls)];
  let room = roomFor(context);
  const each = Math.floor(room / LOADED_BY_A_SEARCH);
  const kept: Definition[] = [];
  for (const name of names) {
    const tool = tools.get(name);
    if (!tool?.source) continue;
    const definition = define(tool, tool.source.isAlwaysLoaded ? Infinity : each);
    room -= definition.tokens;
    if (room < 0 && kept.length >= LOADED_BY_A_SEARCH + always.length) break;
    if (kept.push(definition) === MAX_TOOLS) break;
  }
  // In the order in which they came, so that a provider's cache of the request's start still holds.
  return kept.sort((a, b) => order.indexOf(a.tool.name) - order.indexOf(b.tool.name));
}
