import nextEnv from '@next/env';
import { runDoctor } from '@/lib/doctor/run-doctor';

nextEnv.loadEnvConfig(process.cwd(), process.env.NODE_ENV !== 'production');
// Exiting outright keeps a tool source's open connection from holding the command.
process.exit((await runDoctor(console.log)) ? 0 : 1);
