import nextEnv from '@next/env';
import { runDoctor } from '@/lib/cli/doctor/run-doctor';
import { exit, terminal } from './terminal';

nextEnv.loadEnvConfig(process.cwd(), process.env.NODE_ENV !== 'production');
exit((await runDoctor(terminal.print, process.argv)) ? 0 : 1);
