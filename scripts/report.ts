import nextEnv from '@next/env';
import { runReportCommand } from '@/lib/cli/report/run-command';
import { exit, terminal } from './terminal';

nextEnv.loadEnvConfig(process.cwd(), process.env.NODE_ENV !== 'production');
exit(await runReportCommand(process.argv.slice(2), terminal));
