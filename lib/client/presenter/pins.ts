import { openDB } from 'idb';
import { ownName } from '@/lib/client/account/account';
import { kitError } from './kit-error';
import type { Rehearsal, Rehearsals } from './rehearsal';

type Pin = Rehearsal & { prompt: string };

/** Apart from the history, so that a pin outlives its conversation. */
const open = () =>
  openDB<{ pins: { key: string; value: Pin } }>(`${ownName()}:pins`, 1, {
    upgrade: (database) => database.createObjectStore('pins', { keyPath: 'prompt' }),
  });

export async function readPins(): Promise<Rehearsals> {
  const database = await open();
  const pins = await database.getAll('pins').finally(() => database.close());
  return new Map(pins.map(({ prompt, ...pin }) => [prompt, { ...pin, pinned: true }]));
}

/** Writes all of them or none. A prompt given without a recording loses its pin. */
export async function writePins(pins: Iterable<readonly [prompt: string, Rehearsal?]>) {
  try {
    const database = await open();
    const { store, done } = database.transaction('pins', 'readwrite');
    const writes = [...pins].map(([prompt, pin]) =>
      pin ? store.put({ ...pin, prompt }) : store.delete(prompt),
    );
    await Promise.all([...writes, done]).finally(() => database.close());
  } catch (cause) {
    throw kitError('kit-not-stored', { cause });
  }
}
