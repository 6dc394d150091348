import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import { nanoid } from 'nanoid';
import type { Progress } from '@/lib/core/protocol/sync';
import { CHECKSUM_MODULUS, type Head } from '@/lib/core/protocol/sync';

/** Messages that someone is known to have had. */
export type Seen = { id: string; progress: Progress }[];

/** Says that a conversation may differ between this browser and the server. */
export interface Mark {
  id: string;
  /** New with each change, so that one made while syncing isn't taken for sent. */
  token: string;
  /** It was deleted in this browser, with these messages. */
  deletedHere?: Seen;
  /** It was deleted on another device, which had at least these. */
  deletedThere?: Seen;
}

interface Position {
  /** The revision up to which changes have been read. */
  after: number;
  checksum: number;
}

interface Schema extends DBSchema {
  heads: { key: string; value: Head };
  marks: { key: string; value: Mark };
  position: { key: 'now'; value: Position };
}

const STORES = ['heads', 'marks', 'position'] as const;
const START: Position = { after: 0, checksum: 0 };

export type Ledger = ReturnType<typeof openLedger>;

/** What a browser knows of the server's copy, and what it has yet to compare with it. */
export function openLedger(name: string) {
  let opened: Promise<IDBPDatabase<Schema>> | undefined;
  const database = () => {
    opened ??= openDB<Schema>(name, 1, {
      upgrade(database) {
        database.createObjectStore('heads', { keyPath: 'id' });
        database.createObjectStore('marks', { keyPath: 'id' });
        database.createObjectStore('position');
      },
    });
    return opened;
  };

  async function changeMarks(ids: string[], change: (id: string, mark?: Mark) => Mark | undefined) {
    const { store, done } = (await database()).transaction('marks', 'readwrite');
    const changes = ids.map(async (id) => {
      const mark = change(id, await store.get(id));
      await (mark ? store.put(mark) : store.delete(id));
    });
    await Promise.all([...changes, done]);
  }

  /**
   * Records the server's heads. One that was downloaded and differs from ours marks its
   * conversation for syncing.
   */
  async function putHeads(news: Head[], how: 'read' | 'written'): Promise<Position> {
    const transaction = (await database()).transaction(STORES, 'readwrite');
    const [heads, marks] = [transaction.objectStore('heads'), transaction.objectStore('marks')];
    const position = { ...START, ...(await transaction.objectStore('position').get('now')) };
    if (news.length === 0) return position;
    const puts = news.map(async (head) => {
      const { id, revision } = head;
      const [before, mark] = await Promise.all([heads.get(id), marks.get(id)]);
      if (how === 'read') position.after = Math.max(position.after, revision);
      if (before && before.revision >= revision) return;
      position.checksum +=
        (revision % CHECKSUM_MODULUS) - ((before?.revision ?? 0) % CHECKSUM_MODULUS);
      await heads.put(head);
      if (how === 'written') return;
      const had = before?.conversation ? before.messages : (mark?.deletedThere ?? []);
      const deletedThere = head.conversation ? undefined : had;
      await marks.put({ ...mark, id, token: nanoid(), deletedThere });
    });
    const saved = Promise.all(puts).then(() =>
      transaction.objectStore('position').put(position, 'now'),
    );
    await Promise.all([saved, transaction.done]);
    return position;
  }

  return {
    putHeads,
    readPosition: async () => (await (await database()).get('position', 'now')) ?? START,
    readHeads: async () => (await database()).getAll('heads'),
    readHead: async (id: string) => (await database()).get('heads', id),
    readMarks: async () => (await database()).getAll('marks'),
    readMark: async (id: string) => (await database()).get('marks', id),

    mark: (ids: string[], more?: Pick<Mark, 'deletedHere'>) =>
      changeMarks(ids, (id, mark) => ({ ...mark, ...more, id, token: nanoid() })),

    /** Removes marks, except any that a newer change has renewed since it was read. */
    unmark(done: Mark[]) {
      const tokens = new Map(done.map(({ id, token }) => [id, token]));
      return changeMarks([...tokens.keys()], (id, mark) =>
        mark?.token === tokens.get(id) ? undefined : mark,
      );
    },

    async forgetServer() {
      const transaction = (await database()).transaction(STORES, 'readwrite');
      const cleared = (['heads', 'position'] as const).map((store) =>
        transaction.objectStore(store).clear(),
      );
      await Promise.all([...cleared, transaction.done]);
    },
  };
}
