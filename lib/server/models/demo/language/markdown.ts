import { ASK_TARGET } from '@/lib/core/protocol/ask-target';

/** Keeps text from a user or a tool from being read as markdown. */
export function plain(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~$&#]/g, '\\$&');
}

export function table(head: string[], rows: string[][]): string {
  return [head, head.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
}

export function paragraphs(...blocks: (string | false | undefined)[]): string {
  return blocks.filter(Boolean).join('\n\n');
}

/** Prompts that the page draws as chips, and any other client as a list of links to nowhere. */
export function suggest(prompts: string[]): string {
  return prompts.map((prompt) => `- [${plain(prompt)}](${ASK_TARGET})`).join('\n');
}
