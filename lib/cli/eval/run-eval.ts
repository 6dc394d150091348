import 'server-only';
import pLimit from 'p-limit';
import { ConfigError } from '@/lib/server/config/config';
import { listModels } from '@/lib/server/models/catalogue';
import { listTools } from '@/lib/server/sources/list-tools';
import { readCases } from './read-cases';
import { readOptions } from './read-options';
import { describeCase, HEADINGS, progressBar, summarize } from './report';
import { runCase } from './run-case';
import { UsageError } from './usage-error';

/** Except on this machine, where they would share one processor and distort each other's times. */
const RUNS_AT_ONCE = 3;

export interface Terminal {
  print(text: string): void;
  /** A line that the next output replaces. */
  status(text: string): void;
}

/** Resolves with the exit code: 0 at or over the threshold, 1 under it, 2 if nothing could run. */
export async function runEval(args: string[], terminal: Terminal): Promise<number> {
  try {
    return (await rehearse(readOptions(args), terminal)) ? 0 : 1;
  } catch (error) {
    if (!(error instanceof UsageError || error instanceof ConfigError)) throw error;
    terminal.print(error.message);
    return 2;
  }
}

async function rehearse(
  { file, runs, threshold }: ReturnType<typeof readOptions>,
  { print, status }: Terminal,
) {
  const [{ id, demo, endpoint }] = listModels();
  const tools = await listTools();
  const cases = await readCases(
    file,
    tools.map(({ spec }) => spec.name),
  );
  const subject = demo ? 'the scripted demo model' : `${id} at ${new URL(endpoint.baseUrl).host}`;
  print(
    `Running ${file} against ${subject}. Cases: ${cases.length}. Runs of each: ${runs}.\n\n${HEADINGS}`,
  );

  const total = cases.length * runs;
  let done = 0;
  const showProgress = () => status(progressBar(done, total));
  const limit = pLimit(endpoint.local ? 1 : RUNS_AT_ONCE);
  const started = cases.map((each) => ({
    each,
    results: limit.map(Array(runs).fill(each), async () => {
      const result = await runCase(each);
      done++;
      showProgress();
      return result;
    }),
  }));
  const all = [];
  for (const { each, results } of started) {
    showProgress();
    const finished = await results;
    print(describeCase(each, finished));
    all.push(...finished);
  }

  const { passed, median, slowest, cost } = summarize(all);
  const isMet = passed / total >= threshold;
  const percent = (share: number) => `${Number((share * 100).toFixed(1))}%`;
  print(`\nScore of ${subject}: ${passed} of ${total} runs passed (${percent(passed / total)}).`);
  print(`Median ${median}, slowest ${slowest}, cost ${cost}.`);
  if (demo)
    print(
      'This is the script’s score. It says nothing about Infly: set INF_OPENAPI_API_KEY to test a model.',
    );
  print(`${isMet ? 'Meets' : 'Under'} the threshold of ${percent(threshold)}.`);
  return isMet;
}
