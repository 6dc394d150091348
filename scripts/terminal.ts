import type { Terminal } from '@/lib/cli/terminal';

function status(text: string) {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export const terminal: Terminal = {
  status,
  print(text) {
    status('');
    console.log(text);
  },
};

/** Exiting outright keeps a tool source's open connection from holding the command. */
export function exit(code: number) {
  process.stdout.write('', () => process.exit(code));
}
