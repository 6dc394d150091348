import { pickTable } from '@/lib/core/report/pick-table';
import 'server-only';
import pLimit from 'p-limit';
import { reportError } from '@/lib/core/errors/report';
import { readValue, usedValues, withInputs } from '@/lib/core/report/inputs';
import { namesOf, type ReportRun, type Step, stepId } from '@/lib/core/report/report';
import { isRead } from '@/lib/server/batch/plan-batch';
import { toAppError } from '@/lib/server/http/to-app-error';
import { checkCall, type ToolRunner } from '@/lib/server/runner/tool-runner';
import type { Tool } from '@/lib/tools/tool';
import { announceCall } from './run-own-call';

const STEPS_AT_ONCE = 6;

/** The tool that a step would run, itself or for each page or row, and that may not run unasked. */
export function findWrite(
  tools: Map<string, Tool>,
  name: string,
  args: unknown,
): string | undefined {
  const tool = tools.get(name);
  if (tool && !isRead(tool)) return name;
  const inner = Object(args);
  return tool && !tool.source && typeof inner.tool === 'string'
    ? findWrite(tools, inner.tool, inner.arguments)
    : undefined;
}

/** Runs a report's steps with no model, each as soon as the tables that it names are there. */
export async function runReport(runner: ToolRunner, run: ReportRun) {
  const { outlet, setup } = runner;
  const { data, tools } = setup;
  const values = usedValues(run.report, run.values);
  const steps = run.report.steps.map((step) => ({
    ...step,
    args: Object(withInputs(step.args, values)),
  }));
  for (const { tool, args } of steps) {
    const write = findWrite(tools, tool, args);
    if (write) throw reportError('report-writes', { values: { tool: write } });
  }
  const names = new Map<string, string>();
  const empty = new Map<string, Record<string, string>>();
  data.scope = { names, empty, values };

  function giveName(name: string, numbers: number[], label?: string) {
    const own = numbers.map((number) => `t${number}`);
    const table =
      label === undefined ? own[0] : own.find((one) => data.tables.get(one)?.label === label);
    if (table) names.set(name.toLowerCase(), table);
    return table;
  }
  for (const [name, input] of Object.entries(run.report.inputs)) {
    const { type, format, sheet, label = name } = input;
    const tables = data.tablesOfFiles.get(String(run.values[name]));
    if (type === 'file' ? !tables : readValue(input, run.values[name]) === undefined)
      throw reportError('report-input-bad', { values: { name: label, kind: format ?? type } });
    if (type === 'file' && tables && !giveName(name, tables, sheet))
      throw reportError('report-sheet-gone', { values: { name: label }, detail: sheet });
  }

  const inTurn = pLimit(STEPS_AT_ONCE);
  const ended = new Map<string, Promise<void>>();
  async function runStep(step: Step, id: string) {
    const call = { id, name: step.tool, input: step.args };
    const sql = tools.get(step.tool)?.source ? '' : `${step.args.sql ?? ''}`;
    const words = new Set(sql.toLowerCase().match(/[\p{L}\d_]+/gu));
    const needed = [...ended].filter(([name]) => words.has(name));
    await Promise.all(needed.map(([, end]) => end));
    await inTurn(async () => {
      outlet.signal.throwIfAborted();
      announceCall(runner, call);
      try {
        const [lacking] = needed.find(([name]) => !names.has(name) && !empty.has(name)) ?? [];
        if (lacking) throw reportError('report-step-skipped', { values: { name: lacking } });
        const { kept } = await runner.show(checkCall(tools, call));
        const paths = kept?.held?.stored?.tables.map(({ label }) => label) ?? [];
        for (const [name, from] of Object.entries({
          ...(step.as && { [step.as]: step.from }),
          ...step.also,
        })) {
          const picked = kept && pickTable(kept.output, paths, from);
          if (picked === 'empty') empty.set(name.toLowerCase(), step.columns ?? {});
          else if (typeof picked === 'number')
            giveName(name, kept?.held?.tables.slice(picked) ?? []);
        }
      } catch (error) {
        outlet.signal.throwIfAborted();
        runner.fail(call, toAppError(error));
      }
    });
  }

  outlet.emitData('own', {});
  outlet.emit({ type: 'start-step' });
  await Promise.all(
    steps.map((step, index) => {
      const end = runStep(step, stepId(index));
      for (const name of namesOf(step)) ended.set(name.toLowerCase(), end);
      return end;
    }),
  );
  outlet.emit({ type: 'finish-step' });
}
