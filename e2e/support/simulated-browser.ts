import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { onTestFinished, vi } from 'vitest';

export const context = {
  locale: 'en',
  deployment: {
    demo: false,
    inspector: false,
    models: [
      { id: 'test', label: 'Test', supportsTools: true, historyTokens: 2000, toolTokens: 0 },
    ],
  },
};

export const fixture = (format, name) =>
  readFileSync(new URL(`../fixtures/format-${format}/${name}`, import.meta.url), 'utf8');

export const says = (delta) => [
  { type: 'start-step' },
  { type: 'text-delta', id: 'text', delta },
  { type: 'finish-step' },
  { type: 'finish' },
];

/** Web Storage keeps its items as its own properties. */
export class WebStorage {
  getItem(key) {
    return this[key] ?? null;
  }
  setItem(key, value) {
    this[key] = value;
  }
  removeItem(key) {
    delete this[key];
  }
}

/**
 * An empty browser profile, for unit tests of the client. Its server gives the queued `answers`,
 * then "OK", and keeps a stream open if its events have no `finish`.
 */
export function startBrowser() {
  const [requests, answers] = [[], []];
  const page = new EventTarget();
  const location = { pathname: '/' };
  const go = (_state, _title, pathname) => Object.assign(location, { pathname });
  const globals = {
    indexedDB: new IDBFactory(),
    localStorage: new WebStorage(),
    sessionStorage: new WebStorage(),
    navigator: { onLine: true },
    location,
    history: { pushState: go, replaceState: go },
    addEventListener: page.addEventListener.bind(page),
    removeEventListener: page.removeEventListener.bind(page),
    async fetch(url, { body, signal }) {
      if (url === '/api/visitor') return new Response();
      if (url === '/api/approvals') {
        const declined = ({ toolCallId }) => ({
          chunks: [{ type: 'tool-output-denied', toolCallId }],
        });
        return Response.json(
          JSON.parse(body).calls.map((call) => (call.decline ? declined(call) : {})),
        );
      }
      const [json, ...bytes] = (await new Response(body).text()).split('\n');
      requests.push({ ...JSON.parse(json), bytes: bytes.join('\n') });
      return new Response(streamOf(answers.shift() ?? says('OK'), signal));
    },
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  onTestFinished(() => vi.unstubAllGlobals());
  return { requests, answers, leavePage: () => page.dispatchEvent(new Event('pagehide')) };
}

function streamOf(events, signal) {
  const turn = { type: 'data-turn', data: { id: 'turn', model: 'test', demo: false } };
  return new ReadableStream({
    start(stream) {
      const send = (data) => stream.enqueue(Buffer.from(`data: ${data}\n\n`));
      for (const event of [turn, ...events]) send(JSON.stringify({ ...event, at: 1 }));
      signal.addEventListener('abort', () => stream.error(signal.reason));
      if (events.at(-1).type !== 'finish') return;
      send('[DONE]');
      stream.close();
    },
  });
}

/** A fresh copy of the client's modules. Tabs share storage, but hear nothing from each other. */
export async function openTab(conversationId = null) {
  vi.resetModules();
  const tab = { context, ...(await import('./client-modules')) };
  if (conversationId) await tab.loadThread(conversationId);
  tab.navigate(conversationId);

  const thread = () => tab.currentThread(tab.chatStore.getState());
  const branch = () =>
    tab
      .branchThrough(thread().messages, thread().conversation.branchId)
      .map((step) => step.message);
  const idle = () =>
    vi.waitUntil(() => tab.chatStore.getState().busyIds.length === 0, {
      interval: 5,
      timeout: 10_000,
    });
  return Object.assign(tab, {
    thread,
    branch,
    idle,
    shown: () =>
      branch().map((one) => (one.role === 'user' ? one.parts[0].text : tab.textOf(one.getReply()))),
    async ask(text, edited) {
      tab.sendQuestion(text, context, edited);
      await idle();
      return thread().conversation.id;
    },
  });
}

/** Lays a database down as it would be found on disk, and resolves with its open connection. */
export function seedDatabase(version, stores) {
  const request = indexedDB.open('infly-chat', version);
  request.onupgradeneeded = ({ target: { result: database, transaction } }) => {
    database
      .createObjectStore('conversations', { keyPath: 'id' })
      .createIndex('order', ['pinned', 'activeAt']);
    database
      .createObjectStore('messages', { keyPath: 'id' })
      .createIndex('conversation', 'conversationId');
    database.createObjectStore('pieces', { keyPath: ['conversationId', 'key'] });
    if (version > 1) database.createObjectStore('files');
    for (const [name, records] of Object.entries(stores)) {
      for (const record of records) transaction.objectStore(name).put(record);
    }
  };
  return new Promise((resolve) =>
    request.addEventListener('success', () => resolve(request.result)),
  );
}
