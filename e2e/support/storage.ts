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

/** Lays a format 1 database down as it would be found on disk, before the app has opened it. */
export async function seedFormat1(page, stores) {
  await page.goto('/robots.txt');
  await page.evaluate(async (stores) => {
    const request = indexedDB.open('infly-chat', 1);
    request.onupgradeneeded = ({ target: { result: database, transaction } }) => {
      database
        .createObjectStore('conversations', { keyPath: 'id' })
        .createIndex('order', ['pinned', 'activeAt']);
      database
        .createObjectStore('messages', { keyPath: 'id' })
        .createIndex('conversation', 'conversationId');
      database.createObjectStore('pieces', { keyPath: ['conversationId', 'key'] });
      for (const [name, records] of Object.entries(stores)) {
        for (const record of records) transaction.objectStore(name).put(record);
      }
    };
    await new Promise((resolve) => request.addEventListener('success', resolve));
    request.result.close();
  }, stores);
}

/** Does `action`, and resolves with the file that it downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent('download'), action()]);
  return {
    download,
    name: download.suggestedFilename(),
    text: await readFile(await download.path(), 'utf8'),
  };
}
