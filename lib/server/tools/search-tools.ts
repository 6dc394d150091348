import 'server-only';
import { z } from 'zod';
import { capTokens } from '@/lib/core/context/estimate-tokens';
import type { User } from '@/lib/core/protocol/user';
import { indexTools } from '@/lib/server/search/search-tools';
import { defineTool } from '@/lib/tools/define-tool';
import type { Tool } from '@/lib/tools/tool';

export const SEARCH_TOOLS = 'search_tools';

const MAX_INDEXES = 8;

/** The last used first. */
let cached: { tools: Tool[]; index: ReturnType<typeof indexTools> }[] = [];

export function areSame(tools: Tool[], others: Tool[]): boolean {
  return tools.length === others.length && tools.every(({ spec }, at) => spec === others[at]?.spec);
}

/** One index serves everyone who is offered the same tools, until they change. */
export function indexOf(offered: Tool[]) {
  const tools = offered.filter(({ source }) => source);
  const entry = cached.find((one) => areSame(tools, one.tools)) ?? {
    tools,
    index: indexTools(tools),
  };
  cached = [entry, ...cached.filter((one) => one !== entry)].slice(0, MAX_INDEXES);
  return entry.index;
}

/** `listOffered` gives a person's tools before their own ticks, so that everyone's index is the same. */
export const searchTools = (listOffered: (user?: User) => Tool[]) =>
  defineTool({
    readOnly: true,
    holdsNoData: true,
    loads: (output) => Object(output).loaded.map(({ name }: { name: string }) => name),
    name: SEARCH_TOOLS,
    title: { en: 'Find tools', zh: '查找工具' },
    description:
      'Find the tools for a task among those that are not loaded yet. Up to ten are loaded, and you can call them from your next step on. Search again with other words if none fits.',
    input: z.object({
      query: z
        .string()
        .min(1)
        .max(1000)
        .meta({
          description: 'What the tool should do, in the language of the catalogue',
          label: { en: 'Looking for', zh: '查找内容' },
        }),
    }),
    async run({ query }, { tools, user }) {
      const found = (await indexOf(listOffered(user))).search(
        query,
        ({ spec }) => tools?.has(spec.name) ?? false,
      );
      return {
        loaded: found.map(({ spec, description }) => ({
          name: spec.name,
          does: capTokens(description.split('\n', 1)[0] ?? '', 50),
        })),
      };
    },
  });
