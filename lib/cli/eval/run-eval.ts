import type { Terminal } from '@/lib/cli/terminal';
import { getConfig } from '@/lib/server/config/config';
import { sourcePrefix } from '@/lib/server/config/tools/tool-names';
import { runningSources } from '@/lib/server/sources/running-sources';
import 'server-only';
import { writeFile } from 'node:fs/promises';
import pLimit from 'p-limit';
import type { EvalCase } from '@/lib/core/eval-cases/eval-case';
import { ConfigError } from '@/lib/server/config/config';
import { listModels, type Model } from '@/lib/server/models/catalogue';
import { listTools } from '@/lib/server/tools/registry';
import { UsageError } from '../usage-error';
import { type ModelRuns, writeHtmlReport } from './html-report';
import { readCases } from './read-cases';
import { readOptions } from './read-options';
import { describeCase, HEADINGS, judgeRuns, percent, progressBar, summarize } from './report';
import { runCase } from './run-case';

/**
 * Models run side by side, except local ones, which would share a processor and distort each
 * other's times.
 */
const RUNS_AT_ONCE = 3;

/** Resolves with the exit code: 0 if every model meets the threshold and passes each case at least once, else 1, and 2 if nothing could run. */
export async function runEval(args: string[], terminal: Terminal): Promise<number> {
  try {
    return (await runCases(readOptions(args), terminal)) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof ConfigError)) throw error;
    terminal.print(error.message);
    return 2;
  }
}

type Options = ReturnType<typeof readOptions>;

async function runCases(options: Options, terminal: Terminal) {
  const { file, runs, threshold, report } = options;
  const models = chooseModels(options.models);
  const tools = (await listTools()).map(({ spec }) => spec.name);
  const isPersonal = (tool: string) => !tools.includes(tool) && needsPerson(tool);
  const cases = (await readCases(file, tools, isPersonal)).filter(({ prompt, calls = [] }) => {
    const personal = calls.find(({ tool }) => isPersonal(tool));
    if (personal)
      terminal.print(
        `Skipped, as only a signed-in person has ${personal.tool}: ${JSON.stringify(prompt)}`,
      );
    return !personal;
  });
  if (cases.length === 0) throw new UsageError(`${file} has no case that can run.`);

  const total = models.length * cases.length * runs;
  let done = 0;
  const columns: ModelRuns[] = models.map(({ id, demo }) => ({
    id,
    demo,
    cases: cases.map(() => []),
  }));
  // Written as it goes, so that it can be watched, and a run that is broken off leaves what it has.
  const saving = pLimit(1);
  const save = () =>
    report &&
    saving(() => writeFile(report, writeHtmlReport({ file, cases, columns, runs, threshold })));
  await Promise.resolve(save()).catch(({ code }) => {
    throw new UsageError(`${report} could not be written (${code}).`);
  });

  let allMet = true;
  for (const [index, model] of models.entries()) {
    const column = columns[index] as ModelRuns;
    const progress = async (count: number) => {
      done += count;
      terminal.status(progressBar(done, total));
      if (count > 0) await save();
    };
    if (index > 0) terminal.print('');
    await runModel(model, cases, column, options, terminal.print, progress);
    allMet = judgeModel(model, column, options.threshold, terminal.print) && allMet;
  }
  if (report) terminal.print(`\nThe report is in ${report}.`);
  return allMet;
}

/** Whether a tool's source is for named people, or lists its tools only to a connected account. */
function needsPerson(tool: string): boolean {
  const locked = runningSources().filter(
    ({ state }) => state.health === 'up' && state.catalog.isLocked,
  );
  const restricted = getConfig().tools.sources.filter(({ users }) => users);
  return [...restricted, ...locked.map(({ config }) => config)].some(({ name }) =>
    tool.startsWith(`${sourcePrefix(name)}_`),
  );
}

function chooseModels(ids: string[]): Model[] {
  const offered = listModels();
  return (ids.length > 0 ? ids : [offered[0].id]).map((id) => {
    const model = offered.find((one) => one.id === id);
    if (model) return model;
    throw new UsageError(
      `There is no model ${id}. The models are: ${offered.map((one) => one.id).join(', ')}.`,
    );
  });
}

const nameOf = ({ id, demo, endpoint }: Model) =>
  demo ? 'the scripted demo model' : `${id} at ${new URL(endpoint.baseUrl).host}`;

async function runModel(
  model: Model,
  cases: EvalCase[],
  column: ModelRuns,
  { file, runs }: Options,
  print: Terminal['print'],
  progress: (finished: number) => Promise<void>,
) {
  print(
    `Running ${file} against ${nameOf(model)}. Cases: ${cases.length}. Runs of each: ${runs}.\n\n${HEADINGS}`,
  );
  const limit = pLimit(model.endpoint.local ? 1 : RUNS_AT_ONCE);
  const started = cases.map((each, index) =>
    limit.map(Array(runs).fill(each), async () => {
      column.cases[index]?.push(await runCase(each, model.id));
      await progress(1);
    }),
  );
  for (const [index, each] of cases.entries()) {
    await progress(0);
    await started[index];
    print(describeCase(each, column.cases[index] ?? []));
  }
}

function judgeModel(
  model: Model,
  column: ModelRuns,
  threshold: number,
  print: Terminal['print'],
): boolean {
  const all = column.cases.flat();
  const { passed, median, slowest, cost } = summarize(all);
  const { isMet, neverPassed, passes } = judgeRuns(column.cases, threshold);
  print(
    `\nScore of ${nameOf(model)}: ${passed} of ${all.length} runs passed (${percent(passed / all.length)}).`,
  );
  print(`Median ${median}, slowest ${slowest}, cost ${cost}.`);
  if (model.demo)
    print(
      'This is the script’s score. It says nothing about Infly: set INF_OPENAPI_API_KEY to test a model.',
    );
  print(`${isMet ? 'Meets' : 'Under'} the threshold of ${percent(threshold)}.`);
  if (neverPassed > 0) print(`Cases that never passed, which fails the run: ${neverPassed}.`);
  return passes;
}
