import { stripVTControlCharacters, styleText } from 'node:util';
import { awaitsAccessRule, type Config, ConfigError, getConfig } from '@/lib/server/config/config';
import { asOnVercel } from './as-on-vercel';
import { type Check, type Finding, failure } from './check';
import { currencyCheck } from './currency-check';
import { databaseCheck } from './database-check';
import { issuerCheck } from './issuer-check';
import { modelCheck } from './model-check';
import { redisCheck } from './redis-check';
import { sqlCheck } from './sql-check';
import { toolsCheck } from './tools-check';
import { weatherCheck } from './weather-check';

const CHECKS: Check[] = [
  modelCheck,
  weatherCheck,
  currencyCheck,
  toolsCheck,
  sqlCheck,
  redisCheck,
  databaseCheck,
  issuerCheck,
];

const COLORS = { ok: 'green', warn: 'yellow', fail: 'red', skip: 'gray' } as const;
const SUBJECT_WIDTH = 16;

/** Prints each finding as it is made, and resolves with whether none failed. */
export async function runDoctor(
  print: (line: string) => void,
  args: string[] = [],
): Promise<boolean> {
  // Without the --, npm keeps the option for itself.
  const onVercel = args.includes('--vercel') || Boolean(process.env.npm_config_vercel);
  let failures = 0;
  for await (const { status, subject, detail, fix } of examine(onVercel)) {
    if (status === 'fail') failures++;
    const mark = styleText(COLORS[status], status.padEnd(4));
    // A detail may be a server's own words, which must not steer the terminal.
    const plain = stripVTControlCharacters(detail).replace(/[\s\p{Cc}]+/gu, ' ');
    print(`${mark}  ${subject.padEnd(SUBJECT_WIDTH - 1)} ${plain}`);
    if (fix) print(`${''.padEnd(6 + SUBJECT_WIDTH)}Fix: ${fix}`);
  }
  print(failures === 0 ? '\nNo check failed.' : `\n${failures} failed.`);
  return failures === 0;
}

async function* examine(onVercel: boolean): AsyncIterable<Finding> {
  if (onVercel && !(yield* asOnVercel())) return;
  let config: Config;
  try {
    config = getConfig();
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    const fix =
      'Correct it in .env.local, the environment, models.config.json or tools.config.json.';
    for (const detail of error.faults)
      yield { status: 'fail', subject: 'Configuration', detail, fix };
    return;
  }

  if (onVercel && awaitsAccessRule(config)) {
    const detail = 'It would serve nobody, as it has a model or a tool source and no access rule.';
    yield {
      status: 'fail',
      subject: 'Access',
      detail,
      fix: 'npx vercel env add ACCESS_CODE production',
    };
  }
  for (const check of CHECKS) {
    try {
      yield* check.run(config);
    } catch (error) {
      yield failure(check.subject, error);
    }
  }
}
