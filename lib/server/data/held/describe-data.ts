import { capTokens, estimateTokens, firstWithin } from '@/lib/core/context/estimate-tokens';
import { withNote } from '@/lib/core/context/notes';
import type { StoredTable } from '@/lib/core/protocol/held-data';
import type { StoredReading } from '../jobs/read-file-job';
import type { ResultReading } from '../jobs/read-result-job';
import type { ReadDocument, ReadTable } from '../jobs/reading';
import type { Numbers } from './conversation-data';
import { identifier, listColumns, listValues } from './list-columns';

/** A shorter list costs less than looking it up. */
const REPEATED_COLUMNS = 10;

/** The name of an earlier table with these very columns. */
export type FindTwin = (table: StoredTable, name: string) => string | undefined;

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
  findTwin?: FindTwin,
): string {
  const { rowCount, label, parent, sample, leftOut, notes = [] } = outline;
  const name = names[index] ?? '';
  const twin = outline.columns.length > REPEATED_COLUMNS && findTwin?.(outline, name);
  const columns = twin
    ? `It has the columns of ${twin}. ${listValues(outline, tokens / 4)}`
    : `Columns: ${listColumns(outline, tokens * 0.85)}.`;
  const head = [
    `Table ${name}${label ? ` (${label})` : ''} has ${rowCount} rows. ${columns}`,
    parent &&
      `It joins on ${name}.${identifier(parent.childColumn)} = ${names[parent.index]}.${identifier(parent.column)}.`,
    describePartial(name, outline),
    capTokens(notes.map(({ en }) => en).join(' '), Math.max(200, tokens / 2)),
    leftOut && capTokens(leftOut, Math.max(200, tokens / 2)),
  ]
    .filter(Boolean)
    .join(' ');

  const room = withRows && !twin ? tokens - estimateTokens(head) : 0;
  const rows = firstWithin(
    sample.map((row) => JSON.stringify(row)),
    room,
    String,
  );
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
  findTwin?: FindTwin,
  /** The tool, if it can be asked for further pages. */
  pagedTool?: string,
): string {
  const names = numbers.tables.map((number) => `t${number}`);
  const shown = whole
    ? reading.shown
    : reading.shown.replace(/(?<=\(table )t#(\d+)/g, (_, index) => names[index] ?? '');
  // The first table is usually the one that was asked for.
  const share = (index: number) =>
    (tokens - estimateTokens(shown)) * (index === 0 ? 0.5 : 0.3 / (tables.length - 1));
  const lines = [
    ...tables.map((table, index) =>
      describeTable(names, index, table, share(index), !whole, findTwin),
    ),
    ...documents.map((document, index) =>
      describeDocument(`d${numbers.documents[index]}`, document),
    ),
    pagedTool && tables[0]?.partial
      ? `Don't count or total this page. Call fetch_all_pages with the tool ${pagedTool}, then query_data on its table.`
      : tables.length > 0 &&
        !whole &&
        'You have not seen the other rows. Answer with query_data, never from these few. To read their text, use read_table.',
  ]
    .filter(Boolean)
    .join('\n');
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
