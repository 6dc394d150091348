import nextEnv from '@next/env';
import { runEval } from '@/lib/eval/run-eval';

nextEnv.loadEnvConfig(process.cwd(), process.env.NODE_ENV !== 'production');

function status(text: string) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

function print(text: string) {
  status('');
  console.log(text);
}

const code = await runEval(process.argv.slice(2), { print, status });
// Exiting outright keeps a tool source's open connection from holding the command.
process.stdout.write('', () => process.exit(code));
