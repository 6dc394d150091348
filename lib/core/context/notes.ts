import { capTokens, estimateTokens } from './estimate-tokens';

const NOTE = '\n\n[Note from the app] ';

/** Tells the model something about a question or a result that isn't part of it. */
export function withNote(text: string, note: string): string {
  return text + NOTE + note;
}

export function withoutNote(text: string): string {
  return text.split(NOTE, 1)[0] ?? '';
}

/** Shortens a result, and not the note at its end, unless that alone would take half the room. */
export function capResult(text: string, limit: number): string {
  const start = text.lastIndexOf(NOTE);
  if (start < 0 || estimateTokens(text) <= limit) return capTokens(text, limit);
  const note = capTokens(text.slice(start), limit / 2);
  return capTokens(text.slice(0, start), limit - estimateTokens(note)) + note;
}
