import { parseArgs } from 'node:util';
import { UsageError } from '../usage-error';

const USAGE =
  'Usage: npm run eval -- [file] [--runs N] [--threshold X] [--models A,B] [--report FILE]';
const MAX_RUNS = 100;

export function readOptions(args: string[], environment = process.env) {
  // Without the --, npm keeps the options for itself and passes on their values alone.
  if (['runs', 'threshold', 'models', 'report'].some((name) => environment[`npm_config_${name}`]))
    refuse('Put -- before the options.');
  const { values, positionals } = parse(args);
  if (positionals.length > 1) refuse('Name one file at most.');

  const runs = Number(values.runs);
  if (!Number.isInteger(runs) || runs < 1 || runs > MAX_RUNS)
    refuse(`--runs must be a whole number from 1 to ${MAX_RUNS}.`);
  const [, figure, percent] = values.threshold.match(/^([\d.]+)(%?)$/) ?? [];
  const threshold = Number(figure) / (percent ? 100 : 1);
  if (!(threshold <= 1)) refuse('--threshold must be a share such as 0.9, or 90%.');
  const models = values.models
    ?.split(',')
    .map((id) => id.trim())
    .filter(Boolean);
  return {
    file: positionals[0] ?? 'evals/cases.yaml',
    runs,
    threshold,
    models: [...new Set(models)],
    report: values.report,
  };
}

function parse(args: string[]) {
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: {
        runs: { type: 'string', default: '3' },
        threshold: { type: 'string', default: '0.9' },
        models: { type: 'string' },
        report: { type: 'string' },
      },
    });
  } catch (error) {
    return refuse((error as Error).message);
  }
}

function refuse(reason: string): never {
  throw new UsageError(`${reason}\n${USAGE}`);
}
