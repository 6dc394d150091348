import { escape as text } from 'html-escaper';
import type { EvalCase } from '@/lib/core/rehearsal/eval-case';
import { percent, summarize } from './report';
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
  done: number;
  total: number;
}

/** Cases down and models across, in one file with no script and nothing to load. */
export function writeHtmlReport({ file, cases, columns, done, total }: Report): string {
  const running = done < total;
  const rows = cases.map((each, index) => {
    const cells = columns.map((column) => cell(each, column.cases[index] ?? []));
    const earlier =
      each.earlier?.map((question) => `<small>${text(question)} →</small>`).join('') ?? '';
    return `<tr><th scope="row">${earlier}${text(each.prompt)}</th>${cells.join('')}</tr>`;
  });
  return `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${running ? '<meta http-equiv="refresh" content="10">' : ''}
<title>Model comparison</title><style>${REPORT_STYLE}</style>
<main><h1>Model comparison</h1>
<p>${text(file)} · ${cases.length} cases · ${running ? `${done} of ${total} runs so far` : `${total} runs`} · ${new Date().toLocaleString('sv').slice(0, 16)}</p>
<div class="grid"><table><thead><tr><th scope="col">Case</th>${columns.map(heading).join('')}</tr></thead>
<tbody>${rows.join('\n')}</tbody></table></div></main></html>`;
}

function heading({ id, demo, cases }: ModelRuns): string {
  const runs = cases.flat();
  const name = `<code>${text(id)}</code>${demo ? '<small>A script, not a model</small>' : ''}`;
  if (runs.length === 0) return `<th scope="col">${name}</th>`;
  const { passed, median, cost } = summarize(runs);
  return `<th scope="col">${name}<strong>${percent(passed / runs.length)}</strong>
<progress value="${passed}" max="${runs.length}"></progress>
<small>${passed} of ${runs.length} passed · median ${median} · cost ${cost}</small></th>`;
}

const json = (value: unknown) =>
  `<pre>${text(JSON.stringify(value, null, 1).replace(/\n */g, ' '))}</pre>`;

function cell({ calls, answer }: EvalCase, runs: CaseRun[]): string {
  if (runs.length === 0) return '<td class="waiting">–</td>';
  const { passed, median, cost } = summarize(runs);
  const outcome = passed === runs.length ? 'pass' : passed > 0 ? 'mixed' : 'fail';
  const expected = calls.map(
    ({ tool, args = {}, optional, result }) =>
      `<code>${text(tool)}</code>${optional ? ' (optional)' : ''}${json(args)}${result ? `Result${json(result)}` : ''}`,
  );
  return `<td><details><summary><b class="${outcome}">${{ pass: '✓', mixed: '!', fail: '✕' }[outcome]} ${passed}/${runs.length}</b> ${median} · ${cost}</summary>
<h2>Expected</h2>${expected.join('') || 'No call'}${answer === undefined ? '' : `<p>In the answer</p>${json(answer)}`}
${runs.map(describeRun).join('')}</details></td>`;
}

function describeRun({ calls, faults, notes, text: answer }: CaseRun, index: number): string {
  const made = calls.map(
    ({ name, input, rows }) =>
      `<code>${text(name)}</code>${json(input)}${rows ? `Result${json(rows)}` : ''}`,
  );
  return `<h2>Run ${index + 1}: ${faults.length > 0 ? 'failed' : 'passed'}</h2>${made.join('') || 'No call'}
${answer ? `<blockquote>${text(answer)}</blockquote>` : ''}
${faults.map((fault) => `<p class="fault">${text(fault)}</p>`).join('')}${notes.map((note) => `<p>${text(note)}</p>`).join('')}`;
}
