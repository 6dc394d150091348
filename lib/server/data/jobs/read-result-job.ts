import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { capTokens, fits } from '@/lib/core/context/estimate-tokens';
import type { PageFacts } from '@/lib/core/data/paging/judge-page';
import type { FoundTable } from '@/lib/core/data/reading/find-tables';
import { findTables, replaceTables } from '@/lib/core/data/reading/find-tables';
import { note } from '@/lib/core/data/reading/notes';
import { toGrid } from '@/lib/core/data/table';
import { asText } from '@/lib/core/json/parse-json';
import { boundValue } from '@/lib/core/protocol/bound-value';
import type { TempFile } from '@/lib/server/bytes/read-stream';
import type { Source } from '@/lib/server/bytes/unparsed';
import { parseSource, sizeOf } from '@/lib/server/bytes/unparsed';
import { readDelimitedText } from '../files/sheet/read-delimited';
import type { Reading } from './reading';
import { storeAll } from './reading';

/** A result of up to this many characters travels whole in its event. A larger one's first rows take no more. */
export const EVENT_CHARACTERS = 128 * 1024;
export const FIRST_ROWS = 300;

export interface ResultReading extends Reading {
  /** What the model sees besides the descriptions. `t#0` stands for the first table's name. */
  shown: string;
  /** `shown` is all of it. */
  whole: boolean;
  /** The output, or only the start of it if `isCut`. */
  start: unknown;
  isCut: boolean;
  /** All of a cut output, as one line of JSON. */
  json?: TempFile;
  /** The names of the tables that a query read. */
  from?: string[];
}

export interface ResultOptions {
  /** The most that the model may be told of it. */
  tokens: number;
  /** Whether `json` is needed. */
  inFull: boolean;
  facts?: PageFacts;
}

/** Turns a result's lists into tables, and what is still too long for the model into a document. */
export async function readResultJob(
  { source, secrets, tokens, inFull, facts }: ResultOptions & { source: Source; secrets: string[] },
  folder: string,
): Promise<ResultReading> {
  const given = parseSource(source, secrets);
  const csv = typeof given.value === 'string' ? readDelimitedText(given.value) : undefined;
  const value = csv ? toGrid(csv) : given.value;
  const tables = findTables(value, facts);
  if (csv && tables[0])
    tables[0].notes = [
      ...csv.notes,
      ...csv.leftOut.slice(0, 5).map(({ line, text }) => note('left-out', { line, value: text })),
    ];

  const cellCount = tables.reduce((sum, table) => sum + table.rowCount * table.columns.length, 0);
  const all = cellCount < tokens ? asText(value) : undefined;
  // Tables need room to be named in.
  const whole = all !== undefined && fits(all, tables.length > 0 ? tokens * 0.7 : tokens);
  const around = (name: (index: number) => string) =>
    replaceTables(value, tables, (index) => `(table ${name(index)})`);
  const rest = asText(around((index) => `t#${index}`));
  const restTokens = tokens / (tables.length > 0 ? 4 : 2);
  const pages =
    whole || fits(rest, restTokens)
      ? []
      : [
          asText(
            around(() => 'in this result'),
            1,
          ),
        ];

  const labelled = tables.map((table) => ({ ...table, label: table.path.join('.') }));
  const reading = await storeAll(
    labelled,
    pages.length > 0 ? [{ pages, paged: false }] : [],
    folder,
    whole,
  );
  const isCut = sizeOf(source) > EVENT_CHARACTERS;
  const isAsGiven = given.isAsGiven && !csv && 'path' in source;
  return {
    ...reading,
    shown: whole ? all : capTokens(rest, restTokens),
    whole,
    start: isCut ? startOf(value, tables) : value,
    isCut,
    json: isCut && inFull ? (isAsGiven ? source : writeJson(value, folder)) : undefined,
  };
}

export function writeJson(value: unknown, folder: string): TempFile {
  const [path, json] = [join(folder, randomUUID()), Buffer.from(JSON.stringify(value))];
  writeFileSync(path, json);
  return { path, size: json.length };
}

function startOf(value: unknown, tables: FoundTable[]): unknown {
  const around = boundValue(
    replaceTables(value, tables, () => []),
    5000,
    EVENT_CHARACTERS,
  ).value;
  return replaceTables(around, tables, (index) => {
    const list =
      tables[index]?.reshaped?.start ??
      (tables[index]?.path.reduce((node, key) => Object(node)[key], value) as unknown[]);
    return firstRows(list, EVENT_CHARACTERS / tables.filter(({ parent }) => !parent).length);
  });
}

export function firstRows<Row>(rows: Row[], characters: number): Row[] {
  let room = characters;
  return rows.slice(0, FIRST_ROWS).filter((row) => {
    if (room >= 0) room -= JSON.stringify(row).length;
    return room >= 0;
  });
}
