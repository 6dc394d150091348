#!/usr/bin/env node
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import nextEnv from '@next/env';
import { serve } from './serve';
import { exit, terminal } from './terminal';

const HELP = `Usage: infly-chat [--port <number>] [--host <address>]
       infly-chat doctor
       infly-chat eval [file] [--runs N] [--threshold X] [--models A,B] [--report FILE]
       infly-chat report FILE.yaml --out FILE.html|FILE.xlsx [--set NAME=VALUE]


Starts Infly Chat, with .env, models.config.json and tools.config.json from the current folder.

  -p, --port <number>   The port to listen on (default: PORT, or 3000)
  --host <address>      The address to listen on (default: 127.0.0.1; 0.0.0.0 for every network)
  -h, --help            Show this text
  doctor                Check the key, the model and each tool source
  eval                  Run a file of cases against the model (default: evals/cases.yaml)
  report                Run an exported report with no model, and write it as a page or a workbook

Without INF_OPENAPI_API_KEY or another model, a scripted demo model answers. With a
model or a tool source and no ACCESS_CODE, a code is made for this run and printed.`;

function readOptions(args: string[]) {
  try {
    const options = { port: { type: 'string', short: 'p' }, host: { type: 'string' } } as const;
    return parseArgs({ args, options }).values;
  } catch (error) {
    throw new Error(`${(error as Error).message.split('. ')[0]}. See infly-chat --help.`);
  }
}

// The commands are loaded on demand: they bring parts of Next that must not start before its server.
async function run(args: string[]) {
  if (args.includes('--help') || args.includes('-h')) return console.log(HELP);
  nextEnv.loadEnvConfig(process.cwd());
  // Where the app's own files are, as the current folder is the owner's.
  process.env.INFLY_CHAT_APP = fileURLToPath(new URL('app', import.meta.url));
  if (args[0] === 'doctor') {
    const { runDoctor } = await import('@/lib/cli/doctor/run-doctor');
    return exit((await runDoctor(terminal.print, args)) ? 0 : 1);
  }
  if (args[0] === 'eval') {
    const { runEval } = await import('@/lib/cli/eval/run-eval');
    return exit(await runEval(args.slice(1), terminal));
  }
  if (args[0] === 'report') {
    const { runReportCommand } = await import('@/lib/cli/report/run-command');
    return exit(await runReportCommand(args.slice(1), terminal));
  }
  const { port = process.env.PORT || '3000', host } = readOptions(args);
  await serve(port, host || '127.0.0.1', new URL('app/server.js', import.meta.url));
}

await run(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.message);
  exit(2);
});
