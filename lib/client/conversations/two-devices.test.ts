import { IDBFactory } from 'fake-indexeddb';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import 'fake-indexeddb/auto';
import { REFUND } from '@/e2e/support/approvals';
import { deployTeam } from '@/e2e/support/deploy-team';
import { openTab, startBrowser } from '@/e2e/support/simulated-browser';

vi.mock('next/headers', async () => (await import('@/e2e/support/serve-routes')).nextHeaders);

const action = fc.tuple(
  fc.constantFrom(0, 1),
  fc.constantFrom('approve', 'approve', 'deny', 'send', 'retry', 'sync', 'restart'),
  fc.constantFrom('up', 'up', 'up', 'down', 'answer lost'),
);

test('in any order on two devices, the API gets at most one request and both end up telling the truth', async () => {
  const { infly, shop, visitor, settled } = await deployTeam({});
  const told = [];
  void (async () => {
    for (;;) {
      const model = await infly.next();
      const { messages } = model.body;
      told.push(...messages.filter(({ role }) => role === 'tool').map(({ content }) => content));
      (messages.length === 2 ? model.call('shop_refund', REFUND) : model.text('Noted.')).finish();
    }
  })();
  const { fetch } = globalThis;
  startBrowser();
  const person = visitor();
  let network = 'up';
  vi.stubGlobal('fetch', async (url, init) => {
    if (!String(url).startsWith('/')) return fetch(url, init);
    if (network === 'down') throw new TypeError('Failed to fetch');
    if (url.startsWith('/api/turns'))
      return Response.json({ problem: { code: 'turn-not-found', message: {} } }, { status: 404 });
    const response = await person.fetch(url, {
      ...init,
      headers: { 'content-type': 'application/json' },
    });
    return network === 'up'
      ? response
      : response.text().then(() => Promise.reject(new TypeError('Failed to fetch')));
  });

  const devices = [];
  for (const _ of [0, 1]) {
    vi.stubGlobal('indexedDB', new IDBFactory());
    const tab = await openTab();
    await tab.storage.readAllConversations();
    tab.context.deployment.models[0].id = 'inf-chat-int-v1';
    devices.push(tab);
  }

  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 2, maxLength: 7 }), async (actions) => {
      network = 'up';
      told.length = 0;
      shop.refunds.length = 0;
      devices[0].navigate(null);
      const id = await devices[0].ask('Refund');
      async function sync(to) {
        await devices[to].storage.importConversations([
          await devices[1 - to].storage.readConversation(id),
        ]);
        await devices[to].loadThread(id);
        devices[to].navigate(id);
      }
      await sync(1);
      const replyOf = (tab) =>
        tab.thread().messages.find((one) => one.getReply?.().parts[0]?.kind === 'call');
      const callOf = (tab) => replyOf(tab).getReply().parts[0];

      for (const [at, name, state] of actions) {
        const tab = devices[at];
        network = state;
        if (name === 'approve')
          tab.approve(
            replyOf(tab),
            [{ call: callOf(tab), input: { ...REFUND, amount: 55 + at } }],
            tab.context,
          );
        if (name === 'deny') await tab.deny(replyOf(tab), [callOf(tab)], tab.context);
        if (name === 'send') await tab.ask('And?');
        if (name === 'retry' && replyOf(tab).getReply().status !== 'done')
          await tab.continueReply(replyOf(tab), tab.context);
        if (name === 'sync') await sync(at);
        if (name === 'restart')
          for (const kept of ['local-state', 'shared-state', 'file-records'])
            delete globalThis[Symbol.for(`infly-chat:${kept}`)];
        await tab.idle();
        await settled();
        expect(shop.refunds.length).toBeLessThanOrEqual(1);
        if (shop.refunds.length > 0)
          expect([...devices.map((one) => callOf(one).state), ...told].join()).not.toMatch(
            /denied|declined/,
          );
      }

      network = 'up';
      for (const at of [0, 1]) await devices[at].settleApprovals(id).then(() => sync(1 - at));
      const [one, other] = devices.map(callOf);
      expect(one.state).toBe(other.state);
      expect(one.state).toMatch(shop.refunds.length > 0 ? /done/ : /approval|denied/);
      if (shop.refunds.length > 0)
        expect([one.input, other.input]).toEqual([shop.refunds[0], shop.refunds[0]]);
    }),
    { seed: 21, numRuns: 60 },
  );
}, 90_000);
