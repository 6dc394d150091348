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
  /^(#|№|no\.?|id|rank|number|year|month|week|quarter|hour|ticket|issue|order|invoice|序号|排名|名次|年份?|月份?|周|季度|工单)$/i;

/** The numbers under such a heading name their rows. */
export const headsIds = (heading: string) => {
  const name = heading.replace(MARKS, '').trim();
  return ORDINALS.test(name) || holdsCodes({ name, cells: [] });
};

const sentenceAround = (text: string, { start, end }: WrittenNumber) =>
  text.slice(Math.max(0, start - 80), start).replace(/.*(?:[.;!?]\s|[。；！？\n])/s, '') +
  text.slice(end, end + 40).replace(/(?:[.,;]\s|[。，；\n]).*/s, '');

/** The figures in plain words. `row` is the rest of a table's row, for a cell's. */
export function checkWords(words: string, sources: Source[], row = ''): CheckedFigure[] {
  return readNumbers(words)
    .filter(({ isFigure }) => isFigure)
    .map((figure) => ({
      ...figure,
      text: words.slice(figure.start, figure.end),
      found: findFigure(figure, sources, `${sentenceAround(words, figure)} ${row}`),
    }));
}

/** The figures in Markdown, each with its place there. */
export function checkMarkdown(markdown: string, sources: Source[]): CheckedFigure[] {
  const prose = markdown.replace(NOT_PROSE, (text) => text.replace(/[^\n]/g, GAP));
  let headings: string[] | undefined;

  function inRun(run: string, offset: number, row?: string) {
    const marks = [...run.matchAll(MARKS)];
    const placeOf = (at: number) =>
      marks.reduce((place, mark) => (mark.index <= place ? place + mark[0].length : place), at);
    return checkWords(run.replace(MARKS, ''), sources, row).map((figure) => ({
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
    return cells.flatMap((cell, column) => {
      const heading = headings?.[column] ?? '';
      return headsIds(heading) ? [] : inRun(cell[0], index + cell.index, `${line} ${heading}`);
    });
  });
}
