import { escape as escapeHtml } from 'html-escaper';
import { Marked } from 'marked';
import markedCjkFriendly from 'marked-cjk-friendly';
import { readNumbers } from '@/lib/core/figures/read-numbers';
import { REFERENCE, readReference } from '@/lib/core/report/references';
import type { Run } from './read-run';
import { type Resolved, resolveReference } from './resolve-reference';

/** A report is handed on, so its text has no markup, links or pictures of its own. */
const marked = new Marked(markedCjkFriendly(), {
  breaks: true,
  tokenizer: { del: () => undefined },
  renderer: {
    html: ({ text }) => escapeHtml(text),
    text: (token) => ('tokens' in token && token.tokens ? false : escapeHtml(token.text)),
    image: ({ text }) => escapeHtml(text),
    code: ({ text }) => `<pre>${escapeHtml(text)}</pre>`,
    checkbox: () => '',
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

/** A reference stands as a private letter, and marks as brackets, so that emphasis around them holds. */
const FIRST_SLOT = 0xe000;
const SLOT = /[\ue000-\uf8ff]/g;
const OWN = /[\ue000-\uf8ff⟦⟧⟪]/g;

const BLOCK_START = /^(?:\s|>|[-*+]\s|\d+[.)]\s)*/;
const SENTENCE = /\S.*?(?:[.!?][*_]*(?=\s|$)|[。！？][*_]*|$)/g;
const NAMES_A_TIME =
  /\b(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sept?(ember)?|oct(ober)?|nov(ember)?|dec(ember)?|(mon|tues|wednes|thurs|fri|satur|sun)day)\b|[一二三四五六七八九十]月|周[一二三四五六日]/i;
/** With these a sentence says more of its values than what they are. */
const JUDGES =
  /\b(up|down|r[io]s(e|es|en|ing)|f[ae]ll(s|en|ing)?|gr[eo]w\w*|drop\w*|[id]n?e?creas\w+|declin\w+|improv\w+|wors\w+|better|more|less|fewer|than|above|below|over|under|only|just|exceed\w*|doubl\w+|half|twice|almost|nearly|flat|stable|unchanged|high|low|strong|weak|record|target|met|miss\w*|ahead|behind|at (most|least))\b|[增涨升降减跌超仅只]|[高低多少]于|高达|下滑|回落|翻倍|持平|不足|不到|达标|一半|接近/i;

export interface WrittenText {
  html: string;
  /** The references that have no value, and why. */
  faults: { reference: string; fault: NonNullable<Resolved['fault']> }[];
  hasDatedParts: boolean;
}

interface Labels {
  /** Marks words that were written about other data. */
  dated: string;
  unfound: string;
  before(value: string): string;
}

/** A report's text with this run's values. What they may no longer bear out is marked with its date. */
export function writeText(run: Run, labels: Labels, previous?: Run): WrittenText {
  const { text, written } = run.report;
  const faults: WrittenText['faults'] = [];
  const slots: { html: string; whole?: string; now?: Resolved }[] = [];
  const slot = (one: (typeof slots)[number]) =>
    String.fromCharCode(FIRST_SLOT + slots.push(one) - 1);
  const slotAt = (letter: string) => slots[letter.charCodeAt(0) - FIRST_SLOT];

  let source = text.replace(OWN, '').replace(REFERENCE, (whole, inside) => {
    const reference = readReference(inside);
    const now: Resolved = reference ? resolveReference(run, reference) : { fault: 'no-table' };
    // A row that has gone since the text was written is news, and no fault of the report.
    if (now.fault && !(now.fault === 'no-row' && written?.values[whole]))
      faults.push({ reference: whole, fault: now.fault });
    if (now.fault) return slot({ html: '<span class="report-gap">–</span>', whole, now });
    const before = previous && reference && resolveReference(previous, reference);
    const change =
      before && !before.fault && before.text !== now.text
        ? `<small class="report-before">${escapeHtml(labels.before(before.text))}</small>`
        : '';
    return slot({
      html: `<span data-figure="found">${escapeHtml(now.text)}</span>${change}`,
      whole,
      now,
    });
  });
  for (const { start, end } of readNumbers(source).toReversed()) {
    const figure = source.slice(start, end);
    if (!written?.unfound?.includes(figure)) continue;
    const html = `<span data-figure="missing" title="${escapeHtml(labels.unfound)}">${escapeHtml(figure)}</span>`;
    source = source.slice(0, start) + slot({ html }) + source.slice(end);
  }

  function isOutdated(sentence: string): boolean {
    const own = (sentence.match(SLOT) ?? []).map(slotAt);
    if (own.length === 0) return /\p{L}|\d/u.test(sentence);
    if (/\p{Nd}/u.test(sentence) || NAMES_A_TIME.test(sentence)) return true;
    return own.some(({ whole = '', now } = { html: '' }) => {
      const [value, rank] = written?.values[whole] ?? [];
      if (!now || now.fault) return true;
      if (value === undefined || value === now.value)
        return rank !== undefined && rank !== now.rank;
      return (
        rank !== now.rank || Math.sign(value) !== Math.sign(now.value) || JUDGES.test(sentence)
      );
    });
  }

  function markLine(line: string, next = ''): string {
    if (/^\s*#/.test(line))
      return /\p{Nd}/u.test(line) || NAMES_A_TIME.test(line) ? `${line}⟪` : line;
    if (/^\s*\|/.test(line)) {
      const isHead = [line, next].some((one) => /^[\s|:-]+$/.test(one));
      return !isHead && isOutdated(line) ? line.replace(/\s*\|?\s*$/, '⟪ |') : line;
    }
    const [start = ''] = BLOCK_START.exec(line) ?? [];
    const rest = line
      .slice(start.length)
      .replace(SENTENCE, (one) => (isOutdated(one) ? `⟦${one}⟧` : one));
    return start + rest.replace(/⟧(\s*)⟦/g, '$1');
  }
  if (written && written.run !== run.id)
    source = source
      .split('\n')
      .map((line, at, all) => markLine(line, all[at + 1]))
      .join('\n');

  const tag = ` <small class="report-dated">${escapeHtml(labels.dated)}</small>`;
  const html = marked
    .parse(source, { async: false })
    .replace(/[⟦⟧⟪]/g, (mark) => ({ '⟦': '<span data-dated>', '⟧': `</span>${tag}` })[mark] ?? tag)
    .replace(SLOT, (letter) => slotAt(letter)?.html ?? '');
  return { html, faults, hasDatedParts: /[⟦⟪]/.test(source) };
}
