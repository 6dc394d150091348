import { capTokens, estimateTokens } from '@/lib/core/context/estimate-tokens';
import type { DocumentOutline, TableOutline } from './data-cache';

/** Quoted where SQL needs it, so that the model can copy it. */
const identifier = (name: string) =>
  /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

export function listColumns({ columns }: TableOutline, tokens: number): string {
  const typed = columns.map(
    ({ name, sqlType }) => `${identifier(name)} ${sqlType.replace(/\(.*/, '')}`,
  );
  const list = typed.join(', ');
  if (estimateTokens(list) <= tokens) return list;
  let room = tokens;
  const fitting = columns
    .map(({ name }) => identifier(name))
    .filter((name) => {
      room -= estimateTokens(name) + 1;
      return room >= 0;
    });
  return `${fitting.join(', ')} (${columns.length} columns in all; DESCRIBE lists them with types)`;
}

export function describePartial(
  name: string,
  { rowCount, partial }: TableOutline,
): string | undefined {
  if (!partial) return undefined;
  const share = partial.total ? `${rowCount} of ${partial.total} rows` : `${rowCount} rows of more`;
  return `${name} is partial: it holds only ${share}, so totals over it are incomplete.`;
}

/** `names` are those of the tables that came with it. */
export function describeTable(
  names: string[],
  index: number,
  outline: TableOutline,
  tokens: number,
  withRows: boolean,
): string {
  const { rowCount, label, parent, sample, notes = [] } = outline;
  const name = names[index] ?? '';
  const head = [
    `Table ${name}${label ? ` (${label})` : ''} has ${rowCount} rows. Columns: ${listColumns(outline, tokens * 0.7)}.`,
    parent &&
      `It joins on ${name}.${identifier(parent.childColumn)} = ${names[parent.index]}.${identifier(parent.column)}.`,
    describePartial(name, outline),
    capTokens(notes.join(' '), 200),
  ]
    .filter(Boolean)
    .join(' ');

  let room = withRows ? tokens - estimateTokens(head) : 0;
  const rows = sample
    .map((row) => JSON.stringify(row))
    .filter((row) => {
      room -= estimateTokens(row);
      return room >= 0;
    });
  return [head, ...(rows.length > 0 ? ['First rows:', ...rows] : [])].join('\n');
}

export function describeDocument(name: string, { pages, characters }: DocumentOutline): string {
  const size = `${pages ? `${pages} pages, ` : ''}${characters} characters`;
  return `Document ${name} (${size}) is too long to show whole. Search or read it with read_document.`;
}
