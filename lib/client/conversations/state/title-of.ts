const TITLE_LENGTH = 80;

/** A conversation is named after its first question, until it is renamed. */
export function titleOf(question: string): string {
  const letters = [...question.trim().replace(/\s+/g, ' ')];
  return letters.slice(0, TITLE_LENGTH).join('') + (letters.length > TITLE_LENGTH ? '…' : '');
}
