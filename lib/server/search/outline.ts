import { estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { Tool } from '@/lib/tools/tool';
import { toWords } from './to-terms';

const MAX_TOPICS = 60;
const MAX_TOPIC_CHARACTERS = 40;
const LANGUAGE_SAMPLE = 200;

/** Common in names, but silent on what a tool is about. */
const VAGUE_WORDS = new Set(
  'add all create delete get id list patch post put remove set tool update'.split(' '),
);

const SCRIPTS: [language: string, letters: RegExp][] = [
  ['Japanese', /[\p{sc=Hiragana}\p{sc=Katakana}]/u],
  ['Korean', /\p{sc=Hangul}/u],
  ['Chinese', /\p{sc=Han}/u],
  ['English', /[a-z]/i],
];

/** What the sources hold, one line each, so that the model knows what to search for and how. */
export function outlineTools(tools: Tool[], maxTokens: number): string {
  const bySource = new Map<string, Tool[]>();
  for (const tool of tools) {
    if (!tool.source) continue;
    const group = bySource.get(tool.source.name) ?? [];
    group.push(tool);
    bySource.set(tool.source.name, group);
  }
  const lines = [...bySource].map(([name, group]) => ({
    text: `- ${name} (${group.length} ${group.length === 1 ? 'tool' : 'tools'}${describeLanguages(group)})`,
    topics: listTopics(group, name),
  }));
  const join = () => lines.map(({ text }) => text).join('\n');
  while (lines.length > 0 && estimateTokens(join()) > maxTokens) lines.pop();
  if (lines.length < bySource.size) return join();

  // The sources take turns, so that a large one doesn't crowd out the rest.
  let room = maxTokens - estimateTokens(join());
  for (let rank = 0; rank < MAX_TOPICS; rank++) {
    for (const line of lines) {
      if (!line.topics[rank]) continue;
      const added = `${rank === 0 ? ':' : ','} ${line.topics[rank]}`;
      room -= estimateTokens(added);
      if (room < 0) return join();
      line.text += added;
    }
  }
  return join();
}

function describeLanguages(tools: Tool[]): string {
  const step = Math.ceil(tools.length / LANGUAGE_SAMPLE);
  const found = tools
    .filter((_, index) => index % step === 0)
    .flatMap(({ description, spec }) => {
      const text = description.slice(0, 200) || spec.name;
      return SCRIPTS.find(([, letters]) => letters.test(text))?.[0] ?? [];
    });
  const main = byFrequency(found, found.length / 5);
  return main.length > 0 ? `, search in ${main.join(' and ')}` : '';
}

function listTopics(tools: Tool[], sourceName: string): string[] {
  const tags = tools.flatMap(({ source }) => source?.tags ?? []);
  // One tag for everything, such as "default", tells nothing.
  const topics = new Set(tags).size > 1 ? tags : tools.flatMap(({ spec }) => nameWords(spec.name));
  return byFrequency(topics)
    .slice(0, MAX_TOPICS)
    .map((topic) => topic.replace(/\s+/g, ' ').slice(0, MAX_TOPIC_CHARACTERS).toWellFormed());

  function nameWords(name: string): string[] {
    const words = new Set(toWords(name.replace(`${sourceName}_`, '')));
    return [...words].filter((word) => word.length > 1 && !VAGUE_WORDS.has(word));
  }
}

function byFrequency(values: string[], leastCount = 1): string[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= leastCount)
    .sort(([, a], [, b]) => b - a)
    .map(([value]) => value);
}
