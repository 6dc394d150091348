import type { Tool } from '@/lib/tools/tool';

const K1 = 1.2;
const B = 0.75;

/** Textbook BM25 over words and pairs of Han characters. It shares no code with what it judges. */
export function plainBm25(tools: Tool[]): (query: string) => Tool[] {
  const holders = new Map<string, number>();
  const documents = tools.map((tool) => {
    const heading = `${tool.spec.name} ${tool.description}`;
    const parameters = Object.entries(tool.parameters.properties ?? {}).map(
      ([name, { description = '' }]) => `${name} ${description}`,
    );
    const terms = split([heading, heading, ...parameters].join(' '));
    const counts = new Map<string, number>();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    for (const term of counts.keys()) holders.set(term, (holders.get(term) ?? 0) + 1);
    return { tool, counts, length: terms.length };
  });
  const meanLength = documents.reduce((sum, { length }) => sum + length, 0) / documents.length;

  return (query) => {
    const terms = [...new Set(split(query))].map((term) => {
      const held = holders.get(term) ?? 0;
      return { term, rarity: Math.log(1 + (tools.length - held + 0.5) / (held + 0.5)) };
    });
    const scored = documents.map(({ tool, counts, length }) => {
      const norm = K1 * (1 - B + (B * length) / meanLength);
      const score = terms.reduce((sum, { term, rarity }) => {
        const count = counts.get(term) ?? 0;
        return sum + (rarity * count) / (count + norm);
      }, 0);
      return { tool, score };
    });
    return scored
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .map(({ tool }) => tool);
  };
}

function split(text: string): string[] {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  const pairs = [...spaced.matchAll(/(?=(\p{sc=Han}{2}))/gu)].map(([, pair = '']) => pair);
  return [...(spaced.match(/[a-z0-9]+/g) ?? []), ...pairs];
}
