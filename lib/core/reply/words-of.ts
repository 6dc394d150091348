import type { Reply } from './reply';

function valuesOf(json: unknown): unknown[] {
  return typeof json === 'object' && json ? Object.values(json).flatMap(valuesOf) : [json];
}

/** What a search can find in a reply: its text, its reasoning and its calls' arguments. */
export function wordsOf({ parts }: Reply): string {
  return parts
    .map((part) => (part.kind === 'call' ? valuesOf(part.input).join(' · ') : part.text))
    .join('\n');
}
