import { capTokens, estimateTokens } from '@/lib/core/context/estimate-tokens';
import { withNote } from '@/lib/core/context/notes';
import type { StoredTable } from '@/lib/core/protocol/held-data';
import type { StoredReading } from '../jobs/read-file-job';
import type { ResultReading } from '../jobs/read-result-job';
import type { ReadDocument, ReadTable } from '../jobs/reading';
import type { Numbers } from './conversation-data';

/** Quoted where SQL needs it, so that the model can copy it. */
const identifier = (name: string) =>
  /^[\p{L}_][\p{L}\d_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;

export function listColumns({ columns }: StoredTable, tokens: number): string {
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
  { rowCount, partial }: StoredTable,
): string | undefined {
  if (!partial) return undefined;
  const verb = partial.unproved ? 'may be' : 'is';
  if (partial.isComputed)
    return `${name} ${verb} partial, as it was computed from a table that ${verb}.`;
  if (partial.unproved)
    return `${name} may be partial: the service has not shown that these ${rowCount} rows are all, so totals over it may be incomplete.`;
  const share = partial.total ? `${rowCount} of ${partial.total} rows` : `${rowCount} rows of more`;
  return `${name} is partial: it holds only ${share}, so totals over it are incomplete.`;
}

/** `names` are those of the tables that came with it. */
function describeTable(
  names: string[],
  index: number,
  outline: ReadTable,
  tokens: number,
  withRows: boolean,
): string {
  const { rowCount, label, parent, sample, leftOut, notes = [] } = outline;
  const name = names[index] ?? '';
  const head = [
    `Table ${name}${label ? ` (${label})` : ''} has ${rowCount} rows. Columns: ${listColumns(outline, tokens * 0.7)}.`,
    parent &&
      `It joins on ${name}.${identifier(parent.childColumn)} = ${names[parent.index]}.${identifier(parent.column)}.`,
    describePartial(name, outline),
    capTokens(notes.map(({ en }) => en).join(' '), Math.max(200, tokens / 2)),
    leftOut && capTokens(leftOut, Math.max(200, tokens / 2)),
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

function describeDocument(name: string, { pages, characters }: ReadDocument): string {
  const size = `${pages ? `${pages} pages, ` : ''}${characters} characters`;
  return `Document ${name} (${size}) is too long to show whole. Search or read it with read_document.`;
}

/** What the model is told of a result, in at most about `tokens`. */
export function describeResult(
  { tables, documents, whole, ...reading }: ResultReading,
  numbers: Numbers,
  tokens: number,
): string {
  const names = numbers.tables.map((number) => `t${number}`);
  const shown = whole
    ? reading.shown
    : reading.shown.replace(/(?<=\(table )t#(\d+)/g, (_, index) => names[index] ?? '');
  // The first table is usually the one that was asked for.
  const share = (index: number) =>
    (tokens - estimateTokens(shown)) * (index === 0 ? 0.5 : 0.3 / (tables.length - 1));
  const lines = [
    ...tables.map((table, index) => describeTable(names, index, table, share(index), !whole)),
    ...documents.map((document, index) =>
      describeDocument(`d${numbers.documents[index]}`, document),
    ),
    ...(tables.length > 0 && !whole
      ? ['You have not seen the other rows. Answer with query_data, never from these few.']
      : []),
  ].join('\n');
  if (!lines) return shown;
  return whole ? withNote(shown, lines) : `${shown}\n\n${lines}`;
}

export function describeFile(
  { tables, documents, starts }: StoredReading,
  numbers: Numbers,
  tokens: number,
): string {
  const names = numbers.tables.map((number) => `t${number}`);
  const share = tokens / (tables.length + documents.length);
  return [
    ...tables.map((table, index) => describeTable(names, index, table, share / 2, true)),
    ...(names.length > 0 ? ['Answer with query_data, never from these few rows.'] : []),
    ...documents.map((document, index) => {
      const [name, text = ''] = [`d${numbers.documents[index]}`, starts[index]];
      return text.length >= document.characters && capTokens(text, share) === text
        ? `Document ${name} says:\n<document>\n${text}\n</document>`
        : `${describeDocument(name, document)} It begins:\n<document>\n${capTokens(text, share / 8)}\n</document>`;
    }),
    ...documents.flatMap(({ notes = [] }) => notes.map(({ en }) => en)),
  ].join('\n');
}
