import { escape as escapeHtml } from 'html-escaper';
import { Marked } from 'marked';
import markedCjkFriendly from 'marked-cjk-friendly';
import { readNumbers } from '@/lib/core/figures/read-numbers';
import { REFERENCE, readReference } from '@/lib/core/report/references';
import type { Run } from './read-run';
import { type Resolved, resolveReference } from './resolve-reference';
import type { Bound } from './still-holds';
import { claimsSomething, sentenceChecker } from './still-holds';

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
export interface WrittenText {
  html: string;
  /** The references that have no value, and why. */
  faults: { reference: string; fault: NonNullable<Resolved['fault']> }[];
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
  const slots: { html: string; bound?: Bound }[] = [];
  const slot = (one: (typeof slots)[number]) =>
    String.fromCharCode(FIRST_SLOT + slots.push(one) - 1);
  const slotAt = (letter: string) => slots[letter.charCodeAt(0) - FIRST_SLOT];

  let source = text.replace(OWN, '').replace(REFERENCE, (whole, inside) => {
    const reference = readReference(inside);
    const now: Resolved = reference ? resolveReference(run, reference) : { fault: 'no-table' };
    // A row that has gone since the text was written is news, and no fault of the report.
    if (now.fault && !(now.fault === 'no-row' && written?.values[whole]))
      faults.push({ reference: whole, fault: now.fault });
    const bound = { whole, table: reference?.table ?? '', now };
    if (now.fault) return slot({ html: '–', bound });
    const before = previous && reference && resolveReference(previous, reference);
    const change =
      before && !before.fault && before.text !== now.text
        ? `<small class="report-before">${escapeHtml(labels.before(before.text))}</small>`
        : '';
    return slot({
      html: `<span data-figure="found">${escapeHtml(now.text)}</span>${change}`,
      bound,
    });
  });
  for (const { start, end } of readNumbers(source).toReversed()) {
    const figure = source.slice(start, end);
    if (!written?.unfound?.includes(figure)) continue;
    const html = `<span data-figure="missing" title="${escapeHtml(labels.unfound)}">${escapeHtml(figure)}</span>`;
    source = source.slice(0, start) + slot({ html }) + source.slice(end);
  }

  const stillHolds = sentenceChecker(run);
  function isOutdated(sentence: string): boolean {
    const own = (sentence.match(SLOT) ?? []).map(slotAt);
    const bound = own.flatMap((one) => one?.bound ?? []);
    const saysNothing = own.length === 0 && !/\p{L}|\d/u.test(sentence);
    return !saysNothing && (bound.length < own.length || !stillHolds(sentence, bound));
  }

  function markLine(line: string, next = ''): string {
    if (/^\s*#/.test(line)) return claimsSomething(line) ? `${line}⟪` : line;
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
  return { html, faults };
}
