import nextEnv from '@next/env';
import { runEval } from '@/lib/cli/eval/run-eval';
import { exit, terminal } from './terminal';

nextEnv.loadEnvConfig(process.cwd(), process.env.NODE_ENV !== 'production');
exit(await runEval(process.argv.slice(2), terminal));
