/** A piece of text where the page shows it. `y` is its baseline, and grows downwards. */
export interface Piece {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  endsLine: boolean;
  /** Slanted text, such as a watermark, is part of no table. */
  isLevel: boolean;
}

interface Cell {
  text: string;
  left: number;
  right: number;
}

interface Line {
  y: number;
  size: number;
  pieces: Piece[];
  cells: Cell[];
}

/** Two columns of prose have longer lines than a table has cells. */
const PROSE_CHARACTERS = 28;

/** A page's text in the order that it was written, except that a table keeps its rows and columns. */
export function layOutPage(given: Piece[]): string {
  const pieces = withoutOverprints(given);
  const tableOf = new Map<Piece, { text: string }>();
  for (const lines of findTables(toLines(pieces))) {
    const table = { text: `\n${writeTable(lines)}\n` };
    for (const piece of lines.flatMap((line) => line.pieces)) tableOf.set(piece, table);
  }
  return pieces
    .map((piece) => {
      const table = tableOf.get(piece);
      const text = table?.text ?? piece.text + (piece.endsLine ? '\n' : '');
      if (table) table.text = '';
      return text;
    })
    .join('')
    .replace(/[ \t]*\n\s*/g, '\n')
    .trim();
}

/** Text that is printed over itself, to look bold or cast a shadow, is read once. */
function withoutOverprints(pieces: Piece[]): Piece[] {
  const seen = new Map<string, Piece[]>();
  return pieces.map((piece, at) => {
    const { text, x, y, size, width } = piece;
    const under = pieces[at - 1];
    const overlap =
      under && Math.abs(under.y - y) < size / 5 && x > under.x ? under.x + under.width - x : 0;
    // Only the last words of a piece may be printed again, and the next piece then begins with them.
    const letters = Math.round((overlap / width) * text.length);
    const again =
      overlap > size / 3 &&
      [0, 1, -1]
        .map((more) => text.slice(0, Math.max(letters + more, 1)))
        .find((start) => under?.text.endsWith(start));
    if (again) return { ...piece, text: text.slice(again.length) };
    const twins = seen.get(text) ?? [];
    const reach = Math.min(size / 5, width / 2);
    const isRepeat =
      text.trim() &&
      twins
        .slice(-200)
        .some((twin) => Math.abs(twin.x - x) < reach && Math.abs(twin.y - y) < size / 5);
    seen.set(text, twins);
    twins.push(piece);
    return isRepeat ? { ...piece, text: '' } : piece;
  });
}

function toLines(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  for (const piece of pieces
    .filter(({ text, isLevel }) => isLevel && text.trim())
    .sort((a, b) => a.y - b.y)) {
    const last = lines.at(-1);
    if (last && piece.y - last.y < Math.max(piece.size, last.size) / 2) last.pieces.push(piece);
    else lines.push({ y: piece.y, size: piece.size, pieces: [piece], cells: [] });
  }
  for (const { pieces, cells } of lines) {
    for (const { text, x, width, size } of pieces.sort((a, b) => a.x - b.x)) {
      const last = cells.at(-1);
      const gap = x - (last?.right ?? -Infinity);
      // Two numbers with any space between them are two cells.
      const areNumbers = /\d$/.test(last?.text ?? '') && /^[-(]?\d/.test(text) && gap > size / 2.5;
      if (!last || gap > size * 0.8 || areNumbers) cells.push({ text, left: x, right: x + width });
      else
        Object.assign(last, {
          text: last.text + (gap > size / 8 ? ' ' : '') + text,
          right: x + width,
        });
    }
  }
  return lines;
}

/** Runs of lines that have several cells. A cell that wraps may put lines of one between them. */
function findTables(lines: Line[]): Line[][] {
  const isProse = ({ cells }: Line) =>
    cells.length < 4 &&
    cells.filter(({ text }) => Buffer.byteLength(text) > PROSE_CHARACTERS).length > 1;
  const runs: Line[][] = [];
  let last = -Infinity;
  for (const [at, line] of lines.entries()) {
    if (line.cells.length < 2) continue;
    const between = lines.slice(Math.max(last, 0), at + 1);
    const isClose =
      at - last <= 3 &&
      between.every((one, index) => one.y - (between[index - 1] ?? one).y < one.size * 3.5);
    if (isClose) runs.at(-1)?.push(...between.slice(1));
    else runs.push([line]);
    last = at;
  }
  return runs.filter(
    (run) =>
      run.length > 1 &&
      run.filter(isProse).length * 3 < run.length &&
      !run.every(
        ({ cells }) =>
          (cells.length < 3 && /^(\W|\w{1,3}[.)])$/.test(cells[0]?.text ?? '')) || cells.length < 2,
      ),
  );
}

/** The fullest lines say where the columns are. Any other cell goes under the one that it overlaps most. */
function writeTable(lines: Line[]): string {
  const columns: Omit<Cell, 'text'>[] = [];
  const columnOf = new Map<Cell, (typeof columns)[number]>();
  const overlap = (a: Omit<Cell, 'text'>, b: Omit<Cell, 'text'>) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left);
  for (const { cells } of lines.toSorted((a, b) => b.cells.length - a.cells.length)) {
    const taken = new Set<unknown>();
    for (const cell of cells) {
      const under = columns
        .filter((column) => !taken.has(column) && overlap(column, cell) > 0)
        .sort((a, b) => overlap(b, cell) - overlap(a, cell));
      const column = under[0] ?? (columns[columns.push({ ...cell }) - 1] as Cell);
      if (under.length === 1)
        Object.assign(column, {
          left: Math.min(column.left, cell.left),
          right: Math.max(column.right, cell.right),
        });
      columnOf.set(cell, column);
      taken.add(column);
    }
  }
  columns.sort((a, b) => a.left + a.right - b.left - b.right);
  return lines
    .map(
      ({ cells }) =>
        `| ${columns.map((column) => cells.find((cell) => columnOf.get(cell) === column)?.text ?? '').join(' | ')} |`,
    )
    .join('\n');
}
