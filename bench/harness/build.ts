import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { BASELINES, type SideName } from './side';

/** Standard output is kept for the table. */
const run = (command: string, cwd: string) => execSync(command, { cwd, stdio: ['ignore', 2, 2] });

export function build(sides: SideName[]) {
  if (sides.includes('product')) run('npm run build:package', '.');
  if (sides.every((side) => side === 'product')) return;
  if (!existsSync(`${BASELINES}/node_modules`)) run('npm ci', BASELINES);
  run('npm run build', BASELINES);
}
