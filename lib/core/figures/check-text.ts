import { holdsCodes } from '@/lib/core/data/table';
import { type Found, findFigure } from './find-figure';
import { readNumbers, type WrittenNumber } from './read-numbers';
import type { Source } from './sources';

export type CheckedFigure = WrittenNumber & { text: string; found?: Found };

/** Stands for what is no prose, such as a link, so that the words on its two sides stay apart. */
export const GAP = '\ufffc';

const NOT_PROSE =
  /^ *(```|~~~)[\s\S]*?(?:^ *\1|(?![\s\S]))|`(?![\p{Sc}\d,.%-]+`)[^`\n]+`|!?\[[^\]\n]*\]\([^)\n]*\)|\$\$[\s\S]+?\$\$|\\\([\s\S]+?\\\)|\\\[[\s\S]+?\\\]/gmu;
const MARKS = /[*`]|(?<![\p{L}\d])_+|_+(?![\p{L}\d])|~~|\\(?=\p{P}|\$)/gu;
const ORDINALS =
  /^(#|№|no\.?|id|rank|year|month|week|quarter|hour|序号|排名|名次|年份?|月份?|周|季度)$/i;
const HEADS_UNIT = /%|万|亿|千(?=元)|thousand|[mb]illion|(?<=[(\p{Sc}] ?)[kKMB]\b/u;

/** The numbers under such a heading name their rows. */
const headsIds = (heading: string) => {
  const name = heading.replace(MARKS, '').trim();
  return ORDINALS.test(name) || holdsCodes({ name, cells: [] });
};

const sentenceAround = (text: string, { start, end }: WrittenNumber) =>
  text.slice(Math.max(0, start - 80), start).replace(/.*(?:[.;!?]\s|[。；！？\n])/s, '') +
  text.slice(end, end + 40).replace(/(?:[.,;]\s|[。，；\n]).*/s, '');

/** A table's cell is read with these. */
export interface CellContext {
  heading: string;
  row: string;
}

/** The figures in plain words, or with `all` every number. */
export function checkWords(
  words: string,
  sources: Source[],
  cell?: CellContext,
  all = false,
): CheckedFigure[] {
  if (cell && headsIds(cell.heading) && !all) return [];
  const figures = readNumbers(words).filter(({ isFigure }) => isFigure || all);
  const [unit] = HEADS_UNIT.exec(cell?.heading ?? '') ?? [];
  return figures.map((figure, at) => {
    const { start, end } = figure;
    const text = words.slice(start, end);
    const row = cell ? `${cell.row} ${cell.heading}` : '';
    const around = {
      sentence: `${sentenceAround(words, figure)} ${row}`,
      clause: `${words.slice(Math.max(figures[at - 1]?.end ?? 0, start - 40), start)} ${row}`,
    };
    const [inUnit] =
      unit && !figure.unit
        ? readNumbers(`${figure.value < 0 ? '-' : ''}$${figure.digits}${unit}`)
        : [];
    const read = inUnit ? { ...inUnit, start, end } : figure;
    return { ...read, text, found: findFigure(read, sources, around) };
  });
}

/** The figures in Markdown, each with its place there. */
export function checkMarkdown(markdown: string, sources: Source[], all = false): CheckedFigure[] {
  const prose = markdown.replace(NOT_PROSE, (text) => text.replace(/[^\n]/g, GAP));
  let headings: string[] | undefined;

  function inRun(run: string, offset: number, cell?: CellContext) {
    const marks = [...run.matchAll(MARKS)];
    const placeOf = (at: number) =>
      marks.reduce((place, mark) => (mark.index <= place ? place + mark[0].length : place), at);
    return checkWords(run.replace(MARKS, ''), sources, cell, all).map((figure) => ({
      ...figure,
      start: offset + placeOf(figure.start),
      end: offset + placeOf(figure.end - 1) + 1,
    }));
  }

  return [...prose.matchAll(/.+|(?<=\n)\n/g)].flatMap(({ 0: line, index }) => {
    if (!/^\s*\|/.test(line)) {
      headings = undefined;
      return inRun(line, index);
    }
    const cells = [...line.matchAll(/(?<=\|)[^|]*/g)];
    headings ??= cells.map(([text]) => text);
    return cells.flatMap((cell, column) =>
      inRun(cell[0], index + cell.index, { heading: headings?.[column] ?? '', row: line }),
    );
  });
}
