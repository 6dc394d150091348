import { setImmediate } from 'node:timers/promises';
import type { Tool } from '@/lib/tools/tool';
import { TextIndex } from './text-index';
import { toTerms } from './to-terms';
import { toolText } from './tool-text';

const MAX_RESULTS = 10;
const CANDIDATES = 100;
const MAX_QUERY_CHARACTERS = 1500;
const SLICE_MS = 5;

export interface ToolIndex {
  /** At most ten allowed tools, best first. */
  search(query: string, allow: (tool: Tool) => boolean): Tool[];
}

interface Entry {
  tool: Tool;
  /** The terms of its name, and those of its title. */
  headings: string[][];
}

/** Reads every tool once, in short slices, so that other visitors are served meanwhile. */
export async function indexTools(tools: Tool[]): Promise<ToolIndex> {
  const index = new TextIndex();
  const entries: Entry[] = [];
  const byName = new Map<string, Tool>();
  let sliceStart = performance.now();
  for (const tool of tools) {
    const { headings, fields } = toolText(tool);
    index.add(fields);
    entries.push({ tool, headings: headings.map((text) => [...new Set(toTerms(text))]) });
    byName.set(tool.spec.name, tool);
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await setImmediate();
    sliceStart = performance.now();
  }

  /** How much of a heading the query says, from 0 to 1. A rare term counts for more. */
  function coverage(heading: string[], asked: Set<string>): number {
    const weigh = (terms: string[]) => terms.reduce((sum, term) => sum + index.weigh(term), 0);
    return weigh(heading.filter((term) => asked.has(term))) / (weigh(heading) || 1);
  }

  return {
    search(fullQuery, allow) {
      const query = fullQuery.slice(0, MAX_QUERY_CHARACTERS);
      const asked = new Set(toTerms(query));
      const entry = (at: number) => entries[at] as Entry;
      // BM25 alone can't tell "Create an issue" from "Create an issue comment": both hold every
      // word of "create issue". Only the first holds nothing else.
      const ranked = index
        .search(query, CANDIDATES, (at) => allow(entry(at).tool))
        .map(({ index: at, score }) => {
          const { tool, headings } = entry(at);
          const boost = headings.reduce((sum, heading) => sum + coverage(heading, asked), 1);
          return { tool, score: score * boost };
        })
        .sort((a, b) => b.score - a.score)
        .map(({ tool }) => tool);
      const named = possibleNames(query).flatMap((name) => byName.get(name) ?? []);
      return [...new Set([...named.filter(allow), ...ranked])].slice(0, MAX_RESULTS);
    },
  };
}

/** Inside a sentence, a plain word such as "add" is not meant as a tool's name. */
function possibleNames(query: string): string[] {
  const words = query.match(/[\w-]+/g) ?? [];
  return [query.trim(), ...words.filter((word) => /[_-]|[a-z][A-Z]/.test(word))];
}
