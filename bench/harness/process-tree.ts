import { readFileSync } from 'node:fs';

const read = (path: string) => {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    return '';
  }
};

/** A server and its children, as Linux reports them. */
const family = (pid: number) => [
  pid,
  ...read(`${pid}/task/${pid}/children`).split(' ').filter(Boolean),
];

function total(pid: number, file: string, fields: number[]) {
  const all = family(pid).map((one) =>
    read(`${one}/${file}`)
      .replace(/^.*\) /, '')
      .split(' '),
  );
  return all
    .flatMap((values) => fields.map((at) => Number(values[at] ?? 0)))
    .reduce((a, b) => a + b);
}

export const familyMb = (pid: number) => (total(pid, 'statm', [1]) * 4096) / 1e6;
export const familyCpuMs = (pid: number) => total(pid, 'stat', [11, 12, 13, 14]) * 10;
