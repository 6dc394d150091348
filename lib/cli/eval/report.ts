import { stripVTControlCharacters, styleText } from 'node:util';
import type { EvalCase } from '@/lib/core/eval-cases/eval-case';
import { formatCost, formatDuration } from '@/lib/core/i18n/format';
import { addCosts } from '@/lib/core/reply/reduce-reply';
import type { CaseRun } from './run-case';

const MAX_TEXT = 240;
const BAR_WIDTH = 24;

const row = (passes: string, time: string, cost: string, text: string) =>
  `${passes.padStart(7)} ${time.padStart(8)} ${cost.padStart(8)}  ${text}`;

export const HEADINGS = `    ${row('passed', 'median', 'cost', 'prompt')}`;

export function summarize(runs: CaseRun[]) {
  const times = runs.flatMap((run) => (run.broke ? [] : run.durationMs)).sort((a, b) => a - b);
  const middle = (times.length - 1) / 2;
  const time = (ms = 0) => (times.length > 0 ? formatDuration(ms) : '–');
  const cost = runs.map((run) => run.costCny).reduce(addCosts, 0);
  return {
    passed: runs.filter(({ faults }) => faults.length === 0).length,
    median: time(((times[Math.floor(middle)] ?? 0) + (times[Math.ceil(middle)] ?? 0)) / 2),
    slowest: time(times.at(-1)),
    cost: cost === undefined ? 'unknown' : formatCost(cost),
  };
}

/** What decides the exit code, from one model's runs of each case. */
export function judgeRuns(cases: CaseRun[][], threshold: number) {
  const all = cases.flat();
  const isMet = summarize(all).passed / all.length >= threshold;
  const neverPassed = cases.filter((runs) => summarize(runs).passed === 0).length;
  return { isMet, neverPassed, passes: isMet && neverPassed === 0 };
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
