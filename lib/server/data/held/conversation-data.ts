import { readFile } from 'node:fs/promises';
import { bindParameters } from '@/lib/core/data/bind-parameters';
import type { Cell } from '@/lib/core/data/table';
import { dataError } from '@/lib/core/errors/data';
import { readCorrections } from '@/lib/core/protocol/corrections';
import type { HeldData, StoredObject, StoredTable } from '@/lib/core/protocol/held-data';
import { runJob } from '@/lib/server/jobs/run-job';
import type { DocumentRequest, documentJob } from '../jobs/document-job';
import type { queryJob } from '../jobs/query-job';
import type { ResultReading } from '../jobs/read-result-job';
import type { Reading } from '../jobs/reading';
import { findStored } from '../store/shared-store';
import { catalogueRows } from './catalogue';
import type { FindTwin } from './describe-data';
import { describePartial } from './describe-data';
import { listColumns } from './list-columns';
import { collectReading } from './read-data';

const QUERY_SECONDS = 8;
const DOCUMENT_SECONDS = 25;
const LISTS_TABLES =
  /^\s*(show|describe)\s*(all\s+)?(tables)?[\s;]*$|show_tables|information_schema|sqlite_master|duckdb_(tables|columns|views)/i;

export type Numbers = Pick<HeldData, 'tables' | 'documents'>;
type Kind = keyof Numbers;
type Origin = Partial<HeldData['origin']> & { input?: unknown };

/** The tables, documents and files on one branch of a conversation, by the names that the model knows. */
export class ConversationData {
  /** A name stays taken even where the server can't tell what it holds. */
  readonly tables = new Map<string, StoredTable | undefined>();
  readonly documents = new Map<string, StoredObject | undefined>();
  readonly files = new Map<string, { key: string; mediaType: string }>();
  /** Where each table and document came from: a file, or a call with its arguments. */
  readonly origins = new Map<string, Origin>();
  /** By a file's key. */
  readonly tablesOfFiles = new Map<string, number[]>();
  /** In a report, SQL knows tables by the report's names for them, and takes its inputs as parameters. */
  scope?: {
    names: Map<string, string>;
    /** The lists that came with no rows, each with the types of its columns. */
    empty: Map<string, Record<string, string>>;
    values: Record<string, Cell>;
  };
  hasUnseenRows = false;
  /** The highest numbers that have been given, on any branch. */
  readonly last = { tables: 0, documents: 0 };

  constructor(
    readonly visitor: string,
    /** The most that one result may take of the model's context. */
    readonly tokens: number,
  ) {}

  /** Numbers that nothing in the conversation has had. */
  newNumbers(reading: Reading): Numbers {
    const next = (kind: Kind) => reading[kind].map(() => ++this.last[kind]);
    return { tables: next('tables'), documents: next('documents') };
  }

  get isEmpty() {
    return this.origins.size === 0;
  }

  readonly findTwin: FindTwin = ({ columns }, own) => {
    const written = JSON.stringify(columns);
    return [...this.tables].find(
      ([name, table]) => name !== own && JSON.stringify(table?.columns) === written,
    )?.[0];
  };

  /** `input` is that of the call that brought them. A file has none. */
  add({ tables, documents, stored, origin, whole }: Numbers & Partial<HeldData>, input?: unknown) {
    const names = [
      ...tables.map((number) => `t${number}`),
      ...documents.map((number) => `d${number}`),
    ];
    for (const name of names) this.origins.set(name, { ...origin, input });
    this.hasUnseenRows ||= tables.length > 0 && !whole;
    function bind<Value extends StoredObject>(
      named: Map<string, Value | undefined>,
      name: string,
      value?: Value,
    ) {
      // A history that gives one name to two things has no right answer for it.
      named.set(name, named.has(name) && named.get(name)?.key !== value?.key ? undefined : value);
    }
    for (const [at, number] of tables.entries())
      bind(this.tables, `t${number}`, stored?.tables[at]);
    for (const [at, number] of documents.entries())
      bind(this.documents, `d${number}`, stored?.documents[at]);
  }

  async query(
    sql: string,
    timeZone: string,
    inFull: boolean,
    signal: AbortSignal,
  ): Promise<ResultReading> {
    const { visitor, tokens } = this;
    const listsTables = LISTS_TABLES.test(sql);
    const { scope } = this;
    const tables = scope
      ? new Map([...scope.names].map(([name, own]) => [name, this.tables.get(own)]))
      : this.tables;
    const words = new Set(sql.toLowerCase().match(scope ? /[\p{L}\d_]+/gu : /\bt\d+\b/g));
    const mentioned = [...tables].filter(([name]) => words.has(name));
    const candidates = await Promise.all(
      (listsTables ? [...tables] : mentioned).map(async ([name, table]) => {
        const file = table && (await findStored(visitor, table.key));
        return file ? { name, path: file.path, partial: describePartial(name, table) } : [];
      }),
    );
    const result = await runJob<typeof queryJob>(
      'query',
      {
        ...bindParameters(sql, scope?.values),
        timeZone,
        tokens,
        inFull,
        listsTables,
        tables: candidates.flat(),
        empty: [...(scope?.empty ?? [])],
        catalogue: /\ball_tables\b/i.test(sql) ? catalogueRows(this) : undefined,
      },
      {
        visitor,
        seconds: QUERY_SECONDS,
        signal,
        tooMuch: (of) =>
          dataError(of === 'time' ? 'sql-too-slow' : 'sql-engine-stopped', {
            values: { seconds: QUERY_SECONDS },
          }),
        collect: (read, folder) => ('error' in read ? read : collectReading(visitor, read, folder)),
      },
    );
    if (!('error' in result))
      return Object.assign(result, {
        from: result.from?.map((name) => scope?.names.get(name) ?? name),
      });
    if (result.unknown && tables.has(result.unknown))
      throw dataError('data-gone', { values: { name: result.unknown } });

    const listed = (mentioned.length > 0 ? mentioned : [...tables]).slice(-12);
    const columns = listed.flatMap(([name, table]) =>
      table ? `${name}: ${listColumns(table, 1800 / listed.length)}` : [],
    );
    const names = `Tables: ${[...tables.keys()].join(', ') || 'none yet'}`;
    throw dataError('sql-failed', {
      detail: [result.error.slice(0, 600), names, ...columns].join('\n'),
    });
  }

  async readDocument(given: string, request: DocumentRequest, signal: AbortSignal) {
    const name = given.toLowerCase();
    if (!this.documents.has(name))
      throw dataError('no-such-document', {
        values: { name: given, names: namesIn(this.documents) },
      });
    const { path } = await this.#find(this.documents.get(name)?.key, name);
    const options = {
      visitor: this.visitor,
      seconds: DOCUMENT_SECONDS,
      signal,
      tooMuch: () => dataError('result-too-complex'),
    };
    return runJob<typeof documentJob>('document', { ...request, path }, options);
  }

  async file(name: string) {
    const { key, mediaType } = this.files.get(name) ?? {};
    if (!mediaType)
      throw dataError('no-such-file', { values: { name, names: namesIn(this.files) } });
    const bytes = await readFile((await this.#find(key, name)).path);
    return { name, mediaType, bytes: bytes.subarray(readCorrections(bytes).offset) };
  }

  async #find(key: string | undefined, name: string) {
    const file = key && (await findStored(this.visitor, key));
    if (!file) throw dataError('data-gone', { values: { name } });
    return file;
  }
}

const namesIn = (named: Map<string, unknown>) => [...named.keys()].join(', ') || '–';
