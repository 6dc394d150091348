import { type Chart, tabulate } from './chart';

/** Without it, Excel reads UTF-8 as the system's code page. */
const BYTE_ORDER_MARK = '\ufeff';

export function toCsv({ points, unit }: Chart, headings: { label: string; value: string }): string {
  const { series, rows } = tabulate(points);
  const head = series.map((name) => (name || headings.value) + (unit && ` (${unit})`));
  const lines = [
    [headings.label, ...head].map(textCell),
    ...rows.map(({ label, values }) => [
      textCell(label),
      ...series.map((_, column) => values[column]),
    ]),
  ];
  return BYTE_ORDER_MARK + lines.map((cells) => `${cells.join(',')}\r\n`).join('');
}

/** An apostrophe keeps a spreadsheet from running text that starts like a formula. */
function textCell(text: string): string {
  const inert = /^\s*[=+\-@＝＋－＠]/.test(text) ? `'${text}` : text;
  return `"${inert.replaceAll('"', '""')}"`;
}
