import 'fake-indexeddb/auto';
import { setMaxListeners } from 'node:events';
import { setImmediate as tick } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { IDBFactory } from 'fake-indexeddb';
import { WebStorage } from './simulated-browser';

const [{ text: client }] = buildSync({
  entryPoints: [fileURLToPath(new URL('client-modules.ts', import.meta.url))],
  bundle: true,
  globalName: 'client',
  write: false,
}).outputFiles;

/** Shorter waits take one tick, and the longer ones, which give up on something, never end. */
const PATIENCE_MS = 4000;

/**
 * A browser profile whose tabs each run the client with globals of their own. They share storage,
 * locks and a channel, and one that closes loses the writes that it hadn't finished.
 */
export function startProfile(server) {
  const [database, localStorage] = [new IDBFactory(), new WebStorage()];
  const [channels, work] = [new Set(), new Set()];
  const locks = [];

  function later(job) {
    const timer = setImmediate(() => work.delete(timer) && job());
    work.add(timer);
    return timer;
  }

  function grantLocks() {
    for (const lock of locks) {
      const earlier = locks.slice(0, locks.indexOf(lock)).filter(({ name }) => name === lock.name);
      if (lock.held || earlier.some(({ mode }) => !mode || !lock.mode)) continue;
      lock.held = true;
      later(lock.run);
    }
  }

  function release(lock) {
    if (locks.includes(lock)) locks.splice(locks.indexOf(lock), 1);
    grantLocks();
  }

  function openTab(pathname = '/', sessionStorage = new WebStorage()) {
    const page = new EventTarget();
    const closed = new AbortController();
    const isOpen = () => !closed.signal.aborted;
    const onClose = (undo) => (isOpen() ? closed.signal.addEventListener('abort', undo) : undo());
    const soon = (job) => later(() => isOpen() && job());
    const whileOpen = (storage) =>
      new Proxy(storage, {
        get: (_, key) => (isOpen() ? (storage[key]?.bind?.(storage) ?? storage[key]) : () => {}),
      });
    const location = { pathname };
    const go = (_state, _title, pathname) => Object.assign(location, { pathname });
    const downloads = [];
    setMaxListeners(0, closed.signal);

    function watch(connection) {
      const begin = connection.transaction.bind(connection);
      connection.transaction = (...options) => {
        const transaction = begin(...options);
        work.add(transaction);
        for (const end of ['complete', 'abort']) {
          transaction.addEventListener(end, () => work.delete(transaction));
        }
        if (transaction.mode === 'readwrite') {
          onClose(() => transaction._state === 'active' && transaction.abort());
        }
        return transaction;
      };
      onClose(() => connection.close());
    }

    const globals = {
      location,
      history: { pushState: go, replaceState: go },
      localStorage: whileOpen(localStorage),
      sessionStorage: whileOpen(sessionStorage),
      addEventListener: page.addEventListener.bind(page),
      removeEventListener: page.removeEventListener.bind(page),
      setTimeout: (job, ms) => ms < PATIENCE_MS && soon(job),
      clearTimeout: (timer) => work.delete(timer),
      document: { createElement: () => ({ click() {} }) },
      URL: { createObjectURL: (file) => downloads.push(file) },
      fetch: (url, init) =>
        isOpen()
          ? server.fetch(url, {
              ...init,
              signal: AbortSignal.any([closed.signal, init.signal ?? []].flat()),
            })
          : new Promise(() => {}),
      indexedDB: {
        open(...options) {
          const request = database.open(...options);
          work.add(request);
          request.addEventListener('success', () => work.delete(request) && watch(request.result));
          return request;
        },
      },
      BroadcastChannel: class {
        constructor() {
          channels.add(this);
          onClose(() => channels.delete(this));
        }
        postMessage(data) {
          if (!isOpen()) return;
          for (const other of channels) {
            if (other !== this) later(() => channels.has(other) && other.onmessage({ data }));
          }
        }
      },
      navigator: {
        onLine: true,
        locks: {
          query: async () => ({ held: locks.filter(({ held }) => held) }),
          request: (name, ...rest) =>
            new Promise((resolve) => {
              const run = async () => {
                if (isOpen()) resolve(await rest.at(-1)());
                release(lock);
              };
              const lock = { name, mode: rest[0].mode, run };
              locks.push(lock);
              onClose(() => release(lock));
              grantLocks();
            }),
        },
      },
    };

    const run = new Function(...Object.keys(globals), `${client}; return client`);
    const tab = { ...run(...Object.values(globals)), downloads };
    tab.startStore();
    tab.reload = () => {
      page.dispatchEvent(new Event('pagehide'));
      closed.abort();
      return openTab(location.pathname, sessionStorage);
    };
    return tab;
  }

  /** Resolves once no tab has anything left to do. */
  async function settle() {
    for (let quiet = 0; quiet < 5; quiet = work.size > 0 ? 0 : quiet + 1) await tick();
  }

  return { openTab, settle };
}
