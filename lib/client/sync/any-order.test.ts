import { hash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import {
  answered,
  asked,
  conversation,
  deployHistory,
  newDevice,
} from '@/e2e/support/synced-devices';
import { withEdit } from '@/lib/client/storage/edits';
import { fileKeys } from '@/lib/client/storage/records';
import { AppError } from '@/lib/core/errors/app-error';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);
const app = await deployHistory();

const IDS = ['one', 'two'];
const lengthOf = (message) => message.events?.at(-1).at ?? 0;
/** Far ahead of the clock, so that the two devices' edits often get the same time. */
const editedAt = 7e15;

const actions = {
  async ask(world, { storage }, id) {
    const name = `m${++world.clock}`;
    const file = { key: hash('sha256', name), blob: new Blob([`File of ${name}`]) };
    const messages = [asked(id, name, [file]), answered(id, `${name}-reply`, 'Text', world.clock)];
    const stored = await storage.readConversation(id);
    await storage.writeFiles(id, [file]);
    await storage.writeConversation(
      { conversation: stored?.conversation ?? conversation(id, { editedAt }), messages },
      { activeAt: world.clock },
    );
    for (const message of messages) world.written.set(message.id, message);
  },
  async growReply(world, { storage }, id) {
    const reply = (await storage.readConversation(id))?.messages.find(({ events }) => events);
    if (!reply) return;
    const grown = answered(id, reply.id, `Text ${++world.clock}`, world.clock);
    await storage.writeReply(grown);
    world.written.set(grown.id, grown);
  },
  rename: (world, device, id) => edit(device, id, { title: `Title ${++world.clock}` }),
  configure: (world, device, id) =>
    edit(device, id, { pinned: 1, settings: { model: `model-${++world.clock}` } }),
  async delete(world, device, id) {
    const erased = await device.storage.eraseConversation(id);
    if (!erased) return;
    device.undoable = erased;
    world.deleted.push(...erased.messages);
  },
  async undo(_world, device) {
    const erased = device.undoable;
    device.undoable = undefined;
    if (!erased) return;
    await device.storage.writeFiles(erased.conversation.id, erased.files);
    await device.storage.writeConversation(erased);
    for (const message of erased.messages)
      if (message.events) await device.storage.writeReply(message);
  },
};

async function edit({ storage }, id, change) {
  const stored = await storage.readConversation(id);
  if (!stored) return;
  await storage.writeConversation({
    ...stored,
    conversation: withEdit(stored.conversation, change),
  });
}

const side = fc.nat(1);
const action = fc.record({
  side,
  id: fc.constantFrom(...IDS),
  name: fc.constantFrom('ask', 'delete', ...Object.keys(actions)),
});
const sync = fc.record({
  side,
  /** Which of its requests meets with the event. */
  at: fc.nat(3),
  event: fc.oneof(fc.constantFrom('nothing', 'request lost', 'answer lost', 'other syncs'), action),
});

async function play(world, step) {
  const device = world.devices[step.side];
  if (step.name) return actions[step.name](world, device, step.id);
  let count = 0;
  device.network = async (send) => {
    const event = count++ === step.at ? step.event : 'nothing';
    if (event === 'request lost') throw new TypeError('Failed to fetch');
    if (event === 'other syncs') await world.devices[1 - step.side].sync();
    if (event.name) await play(world, event);
    const response = await send();
    if (event === 'answer lost') throw new TypeError('Failed to fetch');
    return response;
  };
  await device.sync().catch((error) => {
    if (!(error instanceof AppError && error.code === 'sync-unreachable')) throw error;
  });
  device.network = (send) => send();
}

async function contents({ local }) {
  const all = {};
  for (const id of IDS) {
    const stored = await local.readConversation(id);
    if (!stored) continue;
    const { title, pinned, settings, activeAt } = stored.conversation;
    const files = [];
    for (const key of fileKeys(stored.messages))
      files.push(await (await local.readFile(id, key)).blob.text());
    all[id] = { title, pinned, settings, activeAt, files, messages: stored.messages };
  }
  return all;
}

test('any order of edits, deletes, outages and syncs ends with the devices equal and nothing lost', async () => {
  const person = await app.newPerson();
  const steps = fc.array(fc.oneof(action, sync), { minLength: 8, maxLength: 24, size: 'max' });
  const property = fc.asyncProperty(steps, async (script) => {
    await app.query('delete from infly_history_heads; delete from infly_history_parts');
    const devices = [newDevice(person), newDevice(person)];
    const world = { devices, clock: 1, written: new Map(), deleted: [] };
    for (const step of script) await play(world, step);
    const newcomer = newDevice(person);
    for (const device of [...devices, ...devices, newcomer]) await device.sync();

    const result = await contents(newcomer);
    for (const device of devices) {
      expect(await contents(device)).toEqual(result);
      expect(await device.ledger.readMarks()).toEqual([]);
    }
    for (const message of world.written.values()) {
      const wasDeleted = world.deleted.some(
        (one) => one.id === message.id && lengthOf(one) >= lengthOf(message),
      );
      if (!wasDeleted) expect(result[message.conversationId]?.messages).toContainEqual(message);
    }
    if (Object.keys(result).length === 0)
      expect(await app.contentOf(person)).not.toMatch(/Text|Title|File/);
  });
  await fc.assert(property, { seed: 16, numRuns: Number(process.env.RUNS ?? 15) });
}, 600_000);
