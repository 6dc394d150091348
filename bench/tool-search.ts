import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { indexTools } from '@/lib/server/search/search-tools';
import type { Tool } from '@/lib/tools/tool';
import { plainBm25 } from './harness/plain-bm25';

interface LabelledSet {
  tools: { name: string; title?: string; description?: string; inputSchema?: FieldSchema }[];
  queries: { query: string; tool: string }[];
}

const files = process.argv.slice(2);
if (files.length === 0) {
  console.error('Usage: npx tsx bench/tool-search.ts <file.json.gz>…');
  process.exit(1);
}

for (const file of files) {
  const set: LabelledSet = JSON.parse(gunzipSync(readFileSync(file)).toString());
  const tools = set.tools.map(
    ({ name, title = name, description = '', inputSchema = {} }): Tool => ({
      spec: { name, title, schema: inputSchema },
      description,
      parameters: inputSchema,
      check: () => ({ ok: false, issues: 'This tool is only searched for.' }),
    }),
  );
  const index = await indexTools(tools);
  console.log(`${basename(file)}: ${tools.length} tools, ${set.queries.length} queries`);
  console.table({
    'Infly Chat': measure(set, (query) => index.search(query, () => true)),
    'Plain BM25': measure(set, plainBm25(tools)),
  });
}

function measure({ queries }: LabelledSet, search: (query: string) => Tool[]) {
  const runs = queries.map(({ query, tool }) => {
    const start = performance.now();
    const found = search(query);
    const ms = performance.now() - start;
    return { ms, rank: found.findIndex(({ spec }) => spec.name === tool) };
  });
  const recall = (places: number) => {
    const hits = runs.filter(({ rank }) => rank >= 0 && rank < places);
    return Number(((100 * hits.length) / runs.length).toFixed(1));
  };
  const times = runs.map(({ ms }) => Number(ms.toFixed(2))).sort((a, b) => a - b);
  return {
    'first, %': recall(1),
    'in five, %': recall(5),
    'in ten, %': recall(10),
    'median, ms': times[Math.floor(times.length / 2)],
    'slowest, ms': times.at(-1),
  };
}
