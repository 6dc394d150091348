const NOTE = '\n\n[Note from the app] ';

/** Tells the model something about a question or a result that isn't part of it. */
export function withNote(text: string, note: string): string {
  return text + NOTE + note;
}

export function withoutNote(text: string): string {
  return text.split(NOTE, 1)[0] ?? '';
}
