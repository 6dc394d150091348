import 'server-only';
import { LRUCache } from 'lru-cache';
import type { Document, Grid } from '@/lib/core/data/table';
import { dataError } from '@/lib/core/errors/data';
import type { HeldData } from '@/lib/core/protocol/held-data';
import { runQuery } from '../sql/run-query';
import { findHolding, type Holding, type TableOutline } from './data-cache';
import { describePartial, listColumns } from './describe-data';

interface Place {
  key: string;
  index: number;
}

type Numbers = Pick<HeldData, 'tables' | 'documents'>;

/** Documents that are being searched, whose passages and index live as long as they do. */
const opened = new LRUCache<Buffer, Document>({ max: 4, ttl: 10 * 60_000, ttlAutopurge: true });

/** The tables, documents and files on one branch of a conversation, by the names that the model knows. */
export class ConversationData {
  /** An outline is missing if the server was never sent that table. */
  readonly tables = new Map<string, Place & { outline?: TableOutline }>();
  readonly documents = new Map<string, Place>();
  readonly files = new Map<string, string>();
  #lastTable = 0;
  #lastDocument = 0;

  constructor(readonly owner: string) {}

  /** Gives its parts the numbers that they had before, or else the next ones. */
  add(key: string, holding: Holding | undefined, had?: Numbers): Numbers {
    const tables = had?.tables ?? holding?.tables.map(() => ++this.#lastTable) ?? [];
    const documents = had?.documents ?? holding?.documents.map(() => ++this.#lastDocument) ?? [];
    for (const [index, number] of tables.entries()) {
      this.tables.set(`t${number}`, { key, index, outline: holding?.tables[index]?.outline });
    }
    for (const [index, number] of documents.entries())
      this.documents.set(`d${number}`, { key, index });
    this.#lastTable = Math.max(this.#lastTable, ...tables);
    this.#lastDocument = Math.max(this.#lastDocument, ...documents);
    return { tables, documents };
  }

  async query(sql: string, timeZone: string, signal: AbortSignal): Promise<Grid> {
    const named = new Set(sql.toLowerCase().match(/\bt\d+\b/g));
    const tables = [...this.tables].flatMap(([name, { key, index, outline }]) => {
      if (!outline && named.has(name)) throw dataError('data-gone', { values: { name } });
      const readCells = () => this.#find(key, name).tables[index]?.cells ?? [];
      return outline
        ? { name, key: `${key} ${index}`, columns: outline.columns, outline, readCells }
        : [];
    });
    const sqlTables = tables.map(({ outline: _, ...table }) => table);
    const result = await runQuery({ owner: this.owner, sql, tables: sqlTables, timeZone, signal });

    const used = tables.filter(({ name }) => named.has(name));
    if ('error' in result) {
      const listed = (used.length > 0 ? used : tables).slice(-12);
      const columns = listed.map(
        ({ name, outline }) => `${name}: ${listColumns(outline, 1800 / listed.length)}`,
      );
      const names = `Tables: ${tables.map(({ name }) => name).join(', ') || 'none yet'}`;
      throw dataError('sql-failed', {
        detail: [result.error.slice(0, 600), names, ...columns].join('\n'),
      });
    }
    const partial = used.flatMap(({ name, outline }) => describePartial(name, outline) ?? []);
    return partial.length > 0 ? { ...result, incomplete: partial.join(' ') } : result;
  }

  document(name: string): Document {
    const place = this.documents.get(name.toLowerCase());
    const json = place && this.#find(place.key, name).documents[place.index]?.json;
    if (!json)
      throw dataError('no-such-document', { values: { name, names: namesIn(this.documents) } });
    const document = opened.get(json) ?? JSON.parse(json.toString());
    opened.set(json, document);
    return document;
  }

  file(name: string) {
    const key = this.files.get(name);
    const file = key && this.#find(key, name).file;
    if (!file) throw dataError('no-such-file', { values: { name, names: namesIn(this.files) } });
    return { ...file, name };
  }

  #find(key: string, name: string): Holding {
    const holding = findHolding(this.owner, key);
    if (!holding) throw dataError('data-gone', { values: { name } });
    return holding;
  }
}

const namesIn = (named: Map<string, unknown>) => [...named.keys()].join(', ') || '–';
