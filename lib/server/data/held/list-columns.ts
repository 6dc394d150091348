import { estimateTokens, firstWithin } from '@/lib/core/context/estimate-tokens';
import type { StoredTable } from '@/lib/core/protocol/held-data';
import type { ColumnFacts } from '../jobs/describe-columns';

type Described = Pick<StoredTable, 'columns'> & { facts?: ColumnFacts[] };

/** Quoted where SQL needs it, so that the model can copy it. */
export const identifier = (name: string) =>
  /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

function writeFacts({ values, range, nulls }: ColumnFacts): string {
  const said = [
    values?.join(', ') ?? range,
    { none: '', some: 'has nulls', all: 'all null' }[nulls],
  ];
  return said.some(Boolean) ? ` (${said.filter(Boolean).join('; ')})` : '';
}

/** A filter most needs a column's choices, and least its only value. */
const rankOf = ({ values = [], range = '', nulls }: ColumnFacts) =>
  values.length > 1 ? 0 : range.includes(' to ') || nulls !== 'none' ? 1 : 2;

/** By column, as many of the facts as fit. */
function chooseFacts(facts: ColumnFacts[], tokens: number, worstRank = 2): string[] {
  const chosen = facts.map(() => '');
  let room = tokens;
  for (const [at, one] of [...facts.entries()].sort(([, a], [, b]) => rankOf(a) - rankOf(b))) {
    const text = writeFacts(one);
    if (rankOf(one) > worstRank || estimateTokens(text) > room) continue;
    room -= estimateTokens(text);
    chosen[at] = text;
  }
  return chosen;
}

export function listColumns({ columns, facts = [] }: Described, tokens: number): string {
  const names = columns.map(({ name }) => identifier(name));
  const typed = columns.map(({ sqlType }, at) => `${names[at]} ${sqlType.replace(/\(.*/, '')}`);
  const sizeOf = (list: string[]) => estimateTokens(list.join(', '));
  const hasTypes = sizeOf(typed) <= tokens * (facts.length > 0 ? 0.8 : 1);
  const heads = hasTypes ? typed : names;
  const chosen = chooseFacts(facts, Math.max(tokens - sizeOf(heads), tokens / 5));
  const all = heads.map((head, at) => head + (chosen[at] ?? ''));
  const fitting = hasTypes ? all : firstWithin(all, tokens * 1.2, (text) => `${text}, `);
  return (
    fitting.join(', ') +
    (hasTypes ? '' : ` (${columns.length} columns in all; DESCRIBE lists them with types)`)
  );
}

/** For a table whose columns the model knows from another: only what tells its rows apart. */
export function listValues({ columns, facts = [] }: Described, tokens: number): string {
  return chooseFacts(facts, tokens / 2, 0)
    .flatMap((text, at) => (text ? identifier(columns[at]?.name ?? '') + text : []))
    .join(', ');
}
