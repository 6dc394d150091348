import { sourcePrefix } from '@/lib/server/config/tools/tool-names';
import { indexOf } from '@/lib/server/tools/search-tools';
import 'server-only';
import { LRUCache } from 'lru-cache';
import { capTokens } from '@/lib/core/context/estimate-tokens';
import { isDisabled } from '@/lib/core/protocol/is-disabled';
import type { User } from '@/lib/core/protocol/user';
import type { Model } from '@/lib/server/models/catalogue';
import { outlineTools } from '@/lib/server/search/outline';
import { describeSources } from '@/lib/server/tools/registry';
import { areSame, SEARCH_TOOLS } from '@/lib/server/tools/search-tools';
import type { Tool } from '@/lib/tools/tool';
import { defineAll } from './offer-tools';

const outlines = new LRUCache<string, { tools: Tool[]; text: string }>({ max: 20 });

/** It reads every tool's words, which is too slow to do for each turn. */
function outline(tools: Tool[], tokens: number): string {
  const key = `${tools.length} ${tokens}`;
  const known = outlines.get(key);
  if (known && areSame(known.tools, tools)) return known.text;
  const text = outlineTools(tools, tokens);
  outlines.set(key, { tools, text });
  return text;
}

/** Every tool that a conversation can call, and what the model has to know about their sources. */
export function enableTools(all: Tool[], model: Model, disabledTools: string[] = [], user?: User) {
  const tools = new Map<string, Tool>();
  if (!model.endpoint.supportsTools) return { tools, notes: '', down: [] };

  const disabled = new Set(disabledTools);
  const enabled = all.filter(({ spec, source }) => !isDisabled(disabled, spec.name, source?.name));
  const fromSources = enabled.filter(({ source }) => source);
  const sources = describeSources(user).filter(({ name }) => !isDisabled(disabled, '', name));
  const needsSearch =
    enabled.some(({ spec }) => spec.name === SEARCH_TOOLS) &&
    fromSources.length > 0 &&
    (sources.some(({ isSearched }) => isSearched) || !defineAll(fromSources, model.context));
  if (needsSearch) void indexOf(all);
  for (const tool of enabled)
    if (needsSearch || tool.spec.name !== SEARCH_TOOLS) tools.set(tool.spec.name, tool);

  const down = sources.filter(({ health }) => health !== 'up');
  const guides = sources.filter(
    ({ name, instructions }) =>
      instructions && fromSources.some(({ source }) => source?.name === name),
  );
  const notes = [
    needsSearch &&
      `More tools can be loaded with ${SEARCH_TOOLS}. Search before you say that you can't do something.\n${outline(fromSources, model.context / 50)}`,
    ...sources.map(
      ({ name, description }) =>
        description &&
        `The source ${name}, whose tools begin with ${sourcePrefix(name)}_: ${description}`,
    ),
    ...guides.map(
      ({ name, instructions = '' }) =>
        `The source ${name} says of its own tools:\n${capTokens(instructions, model.context / 30 / guides.length)}`,
    ),
    ...down.map(
      ({ name }) =>
        `The tool source ${name} is down, so its tools are missing. If the user needs it, say that it is down, and do not make up an answer.`,
    ),
  ];
  return { tools, notes: notes.filter(Boolean).join('\n'), down: down.map(({ name }) => name) };
}
