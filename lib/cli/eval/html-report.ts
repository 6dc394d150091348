import { basename } from 'node:path';
import { escape as text } from 'html-escaper';
import type { EvalCase } from '@/lib/core/eval-cases/eval-case';
import { describeRuns } from './html-runs';
import { judgeRuns, percent, summarize } from './report';
import { REPORT_STYLE } from './report-style';
import type { CaseRun } from './run-case';

/** One model's finished runs of each case. */
export interface ModelRuns {
  id: string;
  demo: boolean;
  cases: CaseRun[][];
}

interface Report {
  file: string;
  cases: EvalCase[];
  columns: ModelRuns[];
  /** Of each case, by each model. */
  runs: number;
  threshold: number;
}

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Cases down and models across, in one file with no script and nothing to load. */
export function writeHtmlReport(report: Report): string {
  const { file, cases, columns, runs, threshold } = report;
  const done = columns.flatMap((column) => column.cases.flat()).length;
  const total = columns.length * cases.length * runs;
  const facts = [
    text(basename(file)),
    counted(cases.length, 'case'),
    `${counted(runs, 'run')} of each`,
    `threshold ${percent(threshold)}`,
    new Date().toLocaleString('sv').slice(0, 16),
  ];
  const rows = cases.map((each, index) => {
    const cells = columns.map((column) => cell(each, column.cases[index] ?? [], runs));
    return `<tr>${caseHeading(each)}${cells.join('')}</tr>`;
  });
  const headings = columns.map((column) => modelHeading(column, report));
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${done < total ? '<meta http-equiv="refresh" content="10">' : ''}
<title>Model comparison</title><style>${REPORT_STYLE} main { --models: ${columns.length} }</style>
<main><header><div><h1>Model comparison</h1><p>${facts.join(' · ')}</p></div>
${done < total ? `<p class="running">${done} of ${total} runs so far<progress value="${done}" max="${total}"></progress></p>` : ''}</header>
<div class="grid"><table><thead><tr><th scope="col">Case</th>${headings.join('')}</tr></thead>
<tbody>${rows.join('\n')}</tbody></table></div>
<p><small>Open a cell for the expected and the actual arguments. A time is the median of the runs that ended without an error, and a cost is the sum of all. A cost is unknown if the model has no price or reports no usage.</small></p></main></html>`;
}

function caseHeading({ prompt, earlier = [], files = [] }: EvalCase): string {
  const before = earlier.map((question) => `<small>${text(question)} →</small>`);
  const attached = files.map((path) => `<small>With ${text(basename(path))}</small>`);
  return `<th scope="row">${before.join('')}${text(prompt)}${attached.join('')}</th>`;
}

function modelHeading({ id, demo, cases }: ModelRuns, { runs, threshold }: Report): string {
  const all = cases.flat();
  const provider = id.slice(0, id.indexOf('/') + 1);
  const name = `<h2><small>${text(provider)}</small>${text(id.slice(provider.length))}</h2>${demo ? '<small>A script, not a model</small>' : ''}`;
  if (all.length === 0) return `<th scope="col">${name}<small>Not started</small></th>`;
  const { passed, median, cost } = summarize(all);
  const isOver = all.length === cases.length * runs;
  const { passes, neverPassed } = judgeRuns(cases, threshold);
  const fault = neverPassed
    ? `${counted(neverPassed, 'case')} never passed`
    : 'under the threshold';
  const [tone, verdict] = passes ? ['pass', '✓ Passes'] : ['fail', `✕ Fails: ${fault}`];
  return `<th scope="col">${name}<p><strong>${percent(passed / all.length)}</strong> ${passed} of ${all.length}</p>
<progress value="${passed}" max="${all.length}"></progress>
<dl class="totals"><dt>Median time</dt><dd>${median}</dd><dt>Total cost</dt><dd>${text(cost)}</dd></dl>
${isOver ? `<small class="${tone}">${verdict}</small>` : '<small>Running</small>'}</th>`;
}

const MARKS = { pass: '✓', mixed: '!', fail: '✕', partial: '…' };

function cell(each: EvalCase, runs: CaseRun[], planned: number): string {
  if (runs.length === 0) return '<td class="waiting">–</td>';
  const { passed, median, cost } = summarize(runs);
  const final = passed === runs.length ? 'pass' : passed > 0 ? 'mixed' : 'fail';
  const outcome = runs.length < planned ? 'partial' : final;
  return `<td data-outcome="${outcome}"><details><summary><b class="${outcome}">${MARKS[outcome]} ${passed}/${runs.length}</b><span>${median} · ${text(cost)}</span></summary>
${describeRuns(each, runs)}</details></td>`;
}
