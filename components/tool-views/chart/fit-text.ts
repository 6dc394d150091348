export const FONT_SIZE = 12;

/** A word or one Chinese character, with the brackets and stops that must stay beside it. */
const WORD = /\s*[（《“]?([\u2e80-\u{10ffff}]|[^\s\u2e80-\u{10ffff}]+[年月日]?)[）》”，。、]*/gu;

/** An estimate, because a downloaded file is drawn in whatever font its reader has. */
export function textWidth(text: string): number {
  const ems = [...text].map((character) => {
    if (character > '\u2e7f') return 1;
    if (/[\s.,:'il]/.test(character)) return 0.3;
    return /[A-Z%mw]/.test(character) ? 0.74 : 0.58;
  });
  return FONT_SIZE * ems.reduce((sum, em) => sum + em, 0);
}

export function shorten(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  let left = width - FONT_SIZE * 0.8;
  const kept = [...text].filter((character) => {
    left -= textWidth(character);
    return left >= 0;
  });
  return `${kept.join('').trimEnd()}…`;
}

/** Breaks between words or Chinese characters, and ends with … if the lines run out. */
export function wrap(text: string, width: number, mostLines: number): string[] {
  const lines: string[] = [];
  let line = '';
  for (const word of text.match(WORD) ?? []) {
    if (line && lines.length < mostLines - 1 && textWidth(line + word) > width) {
      lines.push(line);
      line = word.trimStart();
    } else line += word;
  }
  return [...lines, line].map((each) => shorten(each, width));
}
