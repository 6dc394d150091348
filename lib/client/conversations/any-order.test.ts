import { setImmediate as tick } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { context } from '@/e2e/support/simulated-browser';
import { simulatedServer } from '@/e2e/support/simulated-server';
import { startProfile } from '@/e2e/support/simulated-tabs';

const stateOf = (tab) => tab.chatStore.getState();
const threadOf = (tab) => tab.currentThread(stateOf(tab));
const pick = (items, number) => items[number % items.length];
const textIn = (tab, one) => (one.role === 'user' ? one.parts[0].text : tab.textOf(one.getReply()));
const messagesOf = (tab, role) => threadOf(tab)?.messages.filter((one) => one.role === role) ?? [];

function startWorld() {
  const server = simulatedServer();
  const profile = startProfile(server);
  return {
    server,
    ...profile,
    tabs: [profile.openTab(), profile.openTab()],
    /** The most that any tab has shown of each message. */
    seen: new Map(),
    drafts: new Map(),
    /** Deleted in a tab that was then reloaded, which is the end of Undo. */
    forfeited: new Set(),
    deleting: [new Set(), new Set()],
    files: [],
    asked: 0,
  };
}

function ask(world, tab, edited) {
  // The page takes no question while its conversation is being read.
  if (stateOf(tab).currentId && !threadOf(tab)) return;
  tab.sendQuestion(`Question ${++world.asked}`, context, edited);
}

const ACTIONS = {
  send: ({ world, tab }) => ask(world, tab),
  edit: ({ world, tab, number }) => ask(world, tab, pick(messagesOf(tab, 'user'), number)),
  regenerate({ world, tab, number }) {
    const reply = pick(messagesOf(tab, 'assistant'), number);
    if (!reply) return;
    world.asked++;
    tab.regenerate(reply, context);
  },
  stop: ({ tab }) => threadOf(tab) && tab.stopReplies(stateOf(tab).currentId),
  say: ({ world: { server } }) => server.running().forEach(server.say),
  finish: ({ world: { server } }) => server.running().forEach(server.finish),
  type({ world, tab, number }) {
    if (!threadOf(tab)) return;
    tab.writeDraft(stateOf(tab).currentId, `Draft ${number}`);
    world.drafts.set(stateOf(tab).currentId, `Draft ${number}`);
  },
  open: ({ tab, number }) => tab.navigate(pick(stateOf(tab).list ?? [], number)?.id ?? null),
  newChat: ({ tab }) => tab.navigate(null),
  reload({ world, tab, index }) {
    for (const id of world.deleting[index]) world.forfeited.add(id);
    world.tabs[index] = tab.reload();
  },
  delete({ world, tab, index, number }) {
    const id = pick(stateOf(tab).list ?? [], number)?.id;
    if (!id) return;
    world.deleting[index].add(id);
    void tab.deleteConversation(id);
  },
  undo({ world, tab, index }) {
    const { deleted } = stateOf(tab);
    const id = deleted.at(-1)?.conversation.id;
    if (deleted.filter(({ conversation }) => conversation.id === id).length === 1) {
      world.deleting[index].delete(id);
    }
    void tab.undoDelete();
  },
  async export({ world, tab }) {
    expect(await tab.exportFile({ format: 'json' }, 'en')).toBe(0);
    world.files.push(tab.downloads.at(-1));
  },
  import: ({ world: { files }, tab, number }) =>
    files.length > 0 && tab.importFile(pick(files, number)),
};

function noteWhatIsSeen({ tabs, seen }) {
  for (const tab of tabs) {
    for (const [conversationId, thread] of stateOf(tab).threads) {
      for (const message of thread?.messages ?? []) {
        const text = textIn(tab, message);
        if (text.length >= (seen.get(message.id)?.text.length ?? 0)) {
          seen.set(message.id, { conversationId, text });
        }
      }
    }
  }
}

function expectNoUnseenTurn({ server }) {
  const running = server.running();
  expect(running.filter(({ readers }) => readers.size === 0)).toEqual([]);
  expect(new Set(running.map(({ request }) => request.id)).size).toBe(running.length);
}

async function expectNothingLost({ seen, forfeited }, tab) {
  for (const [id, { conversationId, text }] of seen) {
    if (forfeited.has(conversationId)) continue;
    await tab.loadThread(conversationId);
    const message = tab.getThread(conversationId)?.messages.find((one) => one.id === id);
    expect(message && textIn(tab, message).slice(0, text.length)).toBe(text);
  }
}

const step = fc.record({
  action: fc.constantFrom('send', 'say', 'open', ...Object.keys(ACTIONS)),
  index: fc.nat(1),
  number: fc.nat(9),
  /** How soon the next step comes: within a few ticks, or once all is quiet. */
  ticks: fc.option(fc.nat(12), { freq: 2 }),
});

async function play(steps) {
  const world = startWorld();
  await world.settle();
  for (const { action, index, number, ticks } of steps) {
    await ACTIONS[action]({ world, tab: world.tabs[index], index, number });
    noteWhatIsSeen(world);
    if (ticks === null) await world.settle();
    else for (let count = 0; count <= ticks; count++) await tick();
    if (ticks === null) expectNoUnseenTurn(world);
    noteWhatIsSeen(world);
  }
  await world.settle();
  expectNoUnseenTurn(world);
  for (const tab of world.tabs) {
    while (stateOf(tab).deleted.length > 0) await tab.undoDelete();
  }
  ACTIONS.finish({ world });
  await world.settle();
  noteWhatIsSeen(world);
  expect(world.server.turns.length, 'the page asks nothing by itself').toBeLessThanOrEqual(
    world.asked,
  );

  const later = world.openTab();
  await expectNothingLost(world, later);
  for (const id of world.drafts.keys()) {
    if (world.forfeited.has(id)) continue;
    expect([later, ...world.tabs].map((tab) => tab.readDraft(id))).toContain(world.drafts.get(id));
  }
  await later.exportFile({ format: 'json' }, 'en');
  const elsewhere = startProfile(world.server).openTab();
  await elsewhere.importFile(later.downloads[0]);
  await expectNothingLost(world, elsewhere);
}

test('in any order, in two tabs, nothing typed or received is lost and no turn runs unseen', async () => {
  const steps = fc.array(step, { minLength: 1, maxLength: 30, size: 'max' });
  await fc.assert(fc.asyncProperty(steps, play), { seed: 12, numRuns: 40 });
});

test.each([0, 3, 7, 12])(
  'a tab reloads %i ticks after a question, as the other one asks',
  (ticks) =>
    play(
      [
        { action: 'send', index: 1, ticks: null },
        { action: 'open', index: 0, ticks: null },
        { action: 'send', index: 1, ticks },
        { action: 'reload', index: 1, ticks: 0 },
        { action: 'send', index: 0, ticks: null },
      ].map((step) => ({ ...step, number: 0 })),
    ),
);
