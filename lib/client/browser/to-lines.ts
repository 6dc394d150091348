/** A list that was typed one item a line, without blanks or repeats. */
export const toLines = (text: string) =>
  [...new Set(text.split('\n').map((line) => line.trim()))].filter(Boolean);
