/**
 * Infly publishes no tokenizer, so each weight errs high for its class: a Chinese character can
 * take more than one token, and many tokenizers give every digit its own.
 */
function weigh(code: number): number {
  if (code > 0x7f) return 1.5;
  const lower = code | 0x20;
  if (code === 0x20 || (lower >= 0x61 && lower <= 0x7a)) return 0.3;
  return 1;
}

export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) tokens += weigh(text.charCodeAt(index));
  return Math.ceil(tokens);
}

const CUT_MARK = '… [cut: too long to send in full]';

export function capTokens(text: string, limit: number): string {
  // No character weighs under a quarter, so the rest of a huge text need not be read.
  if (estimateTokens(text.slice(0, limit * 4 + 4)) <= limit) return text;
  let room = limit - estimateTokens(CUT_MARK);
  let end = 0;
  while (room >= weigh(text.charCodeAt(end))) room -= weigh(text.charCodeAt(end++));
  // Copied, as a slice would keep the whole text alive.
  return structuredClone(text.slice(0, end).toWellFormed()) + CUT_MARK;
}

/** The first items, as many as fit. */
export function firstWithin<Item>(
  items: Item[],
  tokens: number,
  textOf: (item: Item) => string,
): Item[] {
  let room = tokens;
  const end = items.findIndex((item) => {
    room -= estimateTokens(textOf(item));
    return room < 0;
  });
  return end < 0 ? items : items.slice(0, end);
}

export const fits = (text: string, tokens: number) => capTokens(text, tokens) === text;
