import { database } from './database';

const rangeOf = (conversationId: string) =>
  IDBKeyRange.bound([conversationId], [conversationId, []]);

/** Stores the pieces of an upstream request that this conversation doesn't have yet. */
export async function writePieces(conversationId: string, pieces: Record<string, unknown>) {
  const { store, done } = (await database()).transaction('pieces', 'readwrite');
  const write = async () => {
    const known = new Set((await store.getAllKeys(rangeOf(conversationId))).map(([, key]) => key));
    const news = Object.entries(pieces).filter(([key]) => !known.has(key));
    await Promise.all(news.map(([key, value]) => store.put({ conversationId, key, value })));
  };
  await Promise.all([write(), done]);
}

/** Erases a conversation's pieces and returns them, for Undo. */
export async function takePieces(conversationId: string): Promise<Record<string, unknown>> {
  const { store, done } = (await database()).transaction('pieces', 'readwrite');
  const range = rangeOf(conversationId);
  const [pieces] = await Promise.all([store.getAll(range), store.delete(range), done]);
  return Object.fromEntries(pieces.map(({ key, value }) => [key, value]));
}

/** The request as it was sent. An imported conversation has none, as they aren't exported. */
export async function readRequest(conversationId: string, key: string) {
  const { store } = (await database()).transaction('pieces');
  const read = async (piece: string) => (await store.get([conversationId, piece]))?.value;
  const outline = await read(key);
  if (!outline) return undefined;
  const fields = Object.entries(outline).map(async ([name, value]) => [
    name,
    Array.isArray(value) ? await Promise.all(value.map(read)) : value,
  ]);
  return Object.fromEntries(await Promise.all(fields)) as Record<string, unknown>;
}
