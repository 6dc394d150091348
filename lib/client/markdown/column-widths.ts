const SLACK = 2;
const WIDEST = 22;

/** Roughly in em: a Chinese character is one wide, and a Latin one a little over half. */
function textWidth(markdown: string): number {
  const text = markdown.replace(/\]\([^)]*\)|[*`[]/g, '');
  const narrow = text.replace(/[^ -\u2000]/g, '').length;
  return narrow * 0.6 + (text.length - narrow);
}

/** Widths in em that suit these rows, with room for later values to be a little longer. */
export function columnWidths(header: string[], rows: string[][]): number[] {
  return header.map((title, column) => {
    const widest = Math.max(textWidth(title), ...rows.map((row) => textWidth(row[column] ?? '')));
    return Math.min(WIDEST, Math.ceil(widest) + SLACK);
  });
}
