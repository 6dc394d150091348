import { readFile } from 'node:fs/promises';

/** Every record of one of the page's IndexedDB stores. */
export function readStore(page, name) {
  return page.evaluate(async (name) => {
    const settled = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await settled(indexedDB.open('infly-chat'));
    const records = await settled(database.transaction(name).objectStore(name).getAll());
    database.close();
    return records;
  }, name);
}

/** Lays a database down as it would be found on disk, before the app has opened it. */
export async function seedDatabase(page, version, stores, name = 'infly-chat') {
  await page.goto('/robots.txt');
  await page.evaluate(
    async ([name, version, { files, ...stores }]) => {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = ({ target: { result: database, transaction } }) => {
        if (stores.pins) database.createObjectStore('pins', { keyPath: 'prompt' });
        else {
          database
            .createObjectStore('conversations', { keyPath: 'id' })
            .createIndex('order', ['pinned', 'activeAt']);
          database
            .createObjectStore('messages', { keyPath: 'id' })
            .createIndex('conversation', 'conversationId');
          database.createObjectStore('pieces', { keyPath: ['conversationId', 'key'] });
        }
        if (files) database.createObjectStore('files');
        for (const { conversationId, blob, ...file } of files ?? []) {
          transaction
            .objectStore('files')
            .put({ ...file, blob: new Blob([blob]) }, [conversationId, file.key]);
        }
        for (const [name, records] of Object.entries(stores)) {
          for (const record of records) transaction.objectStore(name).put(record);
        }
      };
      await new Promise((resolve) => request.addEventListener('success', resolve));
      request.result.close();
    },
    [name, version, stores],
  );
}

export const seedFormat1 = (page, stores) => seedDatabase(page, 1, stores);

/** Does `action`, and resolves with the file that it downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return {
    download,
    name: download.suggestedFilename(),
    text: await readFile(await download.path(), 'utf8'),
  };
}
