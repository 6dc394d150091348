import { stripVTControlCharacters, styleText } from 'node:util';
import { formatCost, formatDuration } from '@/lib/core/i18n/format';
import type { EvalCase } from '@/lib/core/rehearsal/eval-case';
import { addCosts } from '@/lib/core/reply/reduce-reply';
import type { CaseRun } from './run-case';

const MAX_TEXT = 240;
const BAR_WIDTH = 24;

const row = (passes: string, time: string, cost: string, text: string) =>
  `${passes.padStart(7)} ${time.padStart(8)} ${cost.padStart(8)}  ${text}`;

export const HEADINGS = `    ${row('passed', 'median', 'cost', 'prompt')}`;

export function summarize(runs: CaseRun[]) {
  const times = runs.map((run) => run.durationMs).sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  const cost = runs.map((run) => run.costCny).reduce(addCosts, 0);
  return {
    passed: runs.filter(({ faults }) => faults.length === 0).length,
    median: formatDuration(
      ((times[Math.floor(middle)] ?? 0) + (times[Math.ceil(middle)] ?? 0)) / 2,
    ),
    slowest: formatDuration(times.at(-1) ?? 0),
    cost: cost === undefined ? 'unknown' : formatCost(cost),
  };
}

export function describeCase({ prompt, earlier = [] }: EvalCase, runs: CaseRun[]): string {
  const { passed, median, cost } = summarize(runs);
  const mark = passed === runs.length ? styleText('green', 'ok  ') : styleText('red', 'fail');
  const remarks = runs.flatMap(({ faults, notes }) => [...faults, ...notes]);
  return [
    mark + row(`${passed}/${runs.length}`, median, cost, inert([...earlier, prompt].join(' → '))),
    ...[...new Set(remarks)].map(
      (remark) => `        ${remarks.filter((other) => other === remark).length}× ${inert(remark)}`,
    ),
  ].join('\n');
}

export const percent = (share: number) => `${Number((share * 100).toFixed(1))}%`;

export function progressBar(done: number, total: number): string {
  const bar = '█'.repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
  return `${bar} ${done}/${total} runs`;
}

/** A model's or a server's words must not steer the terminal. */
function inert(text: string): string {
  const line = stripVTControlCharacters(text).replace(/[\s\p{Cc}]+/gu, ' ');
  return line.length > MAX_TEXT ? `${line.slice(0, MAX_TEXT)}…` : line;
}
