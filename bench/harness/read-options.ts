import { randomUUID } from 'node:crypto';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { SIDE_NAMES } from './side';

/** Reads the command line, or prints how to use it and exits. */
export function readOptions(workloads: string[]) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      sides: { type: 'string', default: SIDE_NAMES.join() },
      runs: { type: 'string' },
      seed: { type: 'string', default: randomUUID().slice(0, 4) },
      'no-build': { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  const { data, error } = z
    .object({
      workloads: z.array(z.enum(workloads)),
      sides: z.array(z.enum(SIDE_NAMES)),
      runs: z.coerce.number().int().min(1).optional(),
    })
    .safeParse({
      workloads: positionals.length > 0 ? positionals : workloads,
      sides: [...new Set(values.sides.split(','))],
      runs: values.runs,
    });
  if (data && !values.help) return { ...data, seed: values.seed, build: !values['no-build'] };

  if (error) console.error(z.prettifyError(error));
  console.error(
    `npm run bench -- [workload…] [--sides ${SIDE_NAMES}] [--runs n] [--seed s] [--no-build]`,
  );
  console.error(`Workloads: ${workloads.join(' ')}`);
  return process.exit(error ? 2 : 0);
}
