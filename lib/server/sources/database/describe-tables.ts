import { capTokens, estimateTokens } from '@/lib/core/context/estimate-tokens';
import { TextIndex } from '@/lib/server/search/text-index';
import type { TableInfo } from './dialect';

const MAX_FOUND = 8;

export const plainName = (name: string) => name.replace(/["`]/g, '').toLowerCase();

/** With or without its schema and its quotes. */
export const isNamed = ({ name }: TableInfo, given: string) =>
  [given, given.replace(/^public\./i, '')].some((one) =>
    `.${plainName(name)}`.endsWith(`.${plainName(one)}`),
  );

export function listColumnsOf({ columns }: TableInfo, tokens: number): string {
  const forms = [
    columns.map(
      ({ name, type, notes }) =>
        `${name} ${type}${notes.length > 0 ? ` (${notes.map((note) => capTokens(note, 120)).join('; ')})` : ''}`,
    ),
    columns.map(({ name, type }) => `${name} ${type}`),
    columns.map(({ name }) => name),
  ].map((form) => form.join(', '));
  return forms.find((form) => estimateTokens(form) <= tokens) ?? capTokens(forms[2] ?? '', tokens);
}

export const listNames = (tables: TableInfo[]) =>
  capTokens(tables.map(({ name }) => name).join(', '), 250);

/** A small database is given whole, as a model that isn't shown the columns guesses them. */
export function outlineTables(tables: TableInfo[]): string {
  if (tables.length > MAX_FOUND) return listNames(tables);
  const whole = tables.map((table) => `${table.name} [${listColumnsOf(table, 150)}]`).join('; ');
  return estimateTokens(whole) <= 400 ? whole : listNames(tables);
}

function search(tables: TableInfo[], query: string): TableInfo[] {
  const index = new TextIndex(
    tables.map(({ name, comment = '', columns }) => [
      { text: name, weight: 6 },
      { text: comment, weight: 3 },
      { text: columns.map((column) => `${column.name} ${column.notes.join(' ')}`).join(' ') },
    ]),
  );
  return index.search(query, MAX_FOUND).flatMap((match) => tables[match.index] ?? []);
}

/** The tables that were asked for, in full, within `tokens`. Those that don't fit are only named. */
export function describeTables(
  all: TableInfo[],
  { tables: names = [], query }: { tables?: string[]; query?: string },
  tokens: number,
) {
  const unknown = names.filter((name) => !all.some((table) => isNamed(table, name)));
  const words = [query ?? '', ...unknown].join(' ').trim();
  const asked = new Set([
    ...all.filter((table) => names.some((name) => isNamed(table, name))),
    ...(words ? search(all, words) : []),
  ]);
  const wanted =
    asked.size > 0 ? [...asked] : all.toSorted((a, b) => (b.rows ?? 0) - (a.rows ?? 0));

  let room = tokens * (asked.size > 0 ? 0.8 : 0.5);
  const tables = [];
  for (const table of wanted) {
    const columns = listColumnsOf(table, tokens * 0.65);
    const described = {
      table: table.name,
      about_rows: table.rows,
      comment: table.comment && capTokens(table.comment, 150),
      columns,
    };
    room -= estimateTokens(JSON.stringify(described));
    if (room < 0 && tables.length > 0) break;
    tables.push(described);
  }
  const others = wanted.slice(tables.length).map(({ name }) => name);
  const note = [
    unknown.length > 0 && `There is no table ${unknown.join(' or ')}.`,
    words &&
      asked.size === 0 &&
      'Nothing matched, so these are the largest. Try other words, also in English.',
    others.length > 0 &&
      `${others.length} more, to ask for by name or by query: ${capTokens(others.slice(0, 500).join(', '), tokens * (asked.size > 0 ? 0.1 : 0.35))}`,
  ]
    .filter(Boolean)
    .join(' ');
  return { tables, note: note || undefined };
}
