import { escape as text } from 'html-escaper';
import type { EvalCase, ExpectedCall } from '@/lib/core/eval-cases/eval-case';
import { matches } from './matches';
import type { CaseRun } from './run-case';

type MadeCall = CaseRun['calls'][number];

/** The inside of a cell: what was expected, then each different thing that the model did. */
export function describeRuns({ calls = [], answer }: EvalCase, runs: CaseRun[]): string {
  const expected = calls.map(({ tool, args = {}, optional, result }) =>
    callBox(optional ? `${tool} (optional)` : tool, args, result),
  );
  const numbers = new Map<string, number[]>();
  for (const [index, run] of runs.entries()) {
    const html = describeRun(run, calls);
    numbers.set(html, [...(numbers.get(html) ?? []), index + 1]);
  }
  const actual = [...numbers].map(
    ([html, alike]) => `<h3>${alike.length > 1 ? 'Runs' : 'Run'} ${alike.join(', ')}: ${html}`,
  );
  const inAnswer = answer === undefined ? '' : `<p>In the answer: <code>${show(answer)}</code></p>`;
  return `<h3>Expected</h3>${expected.join('') || '<p>No call</p>'}${inAnswer}${actual.join('')}`;
}

function describeRun({ calls, faults, notes, text: answer }: CaseRun, expected: ExpectedCall[]) {
  const failed = faults.length > 0;
  const made = calls.map((call) =>
    callBox(call.name, call.input, call.rows, failed ? unmetKeys(call, expected) : []),
  );
  return [
    failed ? '<span class="fail">failed</span></h3>' : '<span class="pass">passed</span></h3>',
    made.join('') || '<p>No call</p>',
    answer && `<blockquote>${text(answer)}</blockquote>`,
    ...faults.map((fault) => `<p class="fault">${text(withoutArguments(fault))}</p>`),
    ...notes.map((note) => `<p>${text(note)}</p>`),
  ].join('');
}

/**
 * Leaves out the arguments that a fault quotes for the terminal: the report shows them in the boxes
 * above.
 */
const withoutArguments = (fault: string) =>
  fault.replace(/^(\w+ call: \S+) .*?( with the result .*)?$/s, (_, call, result) =>
    result ? `${call} with the expected rows` : call,
  );

/** The arguments in which a call misses the expectation that it comes nearest to. */
function unmetKeys({ name, input }: MadeCall, expected: ExpectedCall[]): string[] {
  const [nearest = []] = expected
    .filter(({ tool }) => tool === name)
    .map(({ args = {} }) =>
      Object.keys(args).filter((key) => !matches(args[key], Object(input)[key])),
    )
    .sort((a, b) => a.length - b.length);
  return nearest;
}

const show = (value: unknown) =>
  text(JSON.stringify(value, null, 1)?.replace(/\n */g, ' ') ?? '(left out)');

function callBox(name: string, input: unknown, rows?: unknown[], unmet: string[] = []): string {
  // Arguments that couldn't be read are shown as they were written.
  const values: Record<string, unknown> =
    typeof input === 'string' ? { written: input } : Object(input);
  const lines = [...new Set([...Object.keys(values), ...unmet])].map(
    (key) =>
      `<div${unmet.includes(key) ? ' class="unmet"' : ''}><dt>${text(key)}</dt><dd>${show(values[key])}</dd></div>`,
  );
  if (rows)
    lines.push(`<div><dt>→ rows</dt><dd>${rows.map(show).join('<br>') || 'none'}</dd></div>`);
  return `<div class="call"><code>${text(name)}</code><dl>${lines.join('')}</dl></div>`;
}
