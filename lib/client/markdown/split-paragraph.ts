export const MAX_PIECE = 4000;

/** From the best place to cut to the worst, each with the length from which it will do. */
const CUTS = [
  { from: 600, after: /\n(?=\S)/g },
  { from: 1500, after: /(?:[。！？]|[.!?] )(?=[\p{L}\p{N}])/gu },
  { from: 3000, after: /[ ，；、](?=\S)/g },
];

function isBalanced(text: string): boolean {
  const count = (mark: string) => text.split(mark).length - 1;
  return (
    ['**', '~~', '`', '$$'].every((mark) => count(mark) % 2 === 0) &&
    count('[') <= count(']') &&
    count('\\(') <= count('\\)')
  );
}

function firstCut(text: string): number {
  let best = Math.min(text.length, MAX_PIECE);
  for (const { from, after } of CUTS) {
    let tries = 0;
    for (const match of text.slice(from, best + 1).matchAll(after)) {
      const cut = from + match.index + match[0].length;
      if (cut >= best || ++tries > 20) break;
      if (isBalanced(text.slice(0, cut))) best = cut;
    }
  }
  const splitsSurrogates = (text.codePointAt(best - 1) ?? 0) > 0xffff;
  return splitsSurrogates ? best - 1 : best;
}

/**
 * Cuts a very long paragraph into pieces that are lexed and laid out on their own, because a
 * browser shapes a whole paragraph again when one word is added. No cut depends on later text.
 */
export function splitParagraph(text: string): string[] {
  const pieces: string[] = [];
  for (let rest = text; rest; ) {
    const cut = firstCut(rest);
    pieces.push(rest.slice(0, cut));
    rest = rest.slice(cut);
  }
  return pieces;
}
