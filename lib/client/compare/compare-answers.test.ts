import { expect, test, vi } from 'vitest';
import { context, openTab, says, startBrowser } from '@/e2e/support/simulated-browser';
import { simulatedServer } from '@/e2e/support/simulated-server';
import { startProfile } from '@/e2e/support/simulated-tabs';

const [model] = context.deployment.models;
const models = ['a', 'b', 'c', 'd'].map((id) => ({ ...model, id }));
const lab = { ...context, deployment: { ...context.deployment, models } };

const threadOf = (tab) => tab.currentThread(tab.chatStore.getState());
const repliesOf = (tab) => threadOf(tab).messages.filter(({ role }) => role === 'assistant');
const statuses = (tab) => repliesOf(tab).map((reply) => reply.getReply().status);
const compared = (tab) => tab.openComparison(tab.chatStore.getState());

function ask(tab, nextModels, text = 'Hi') {
  tab.chatStore.setState({ nextModels });
  return tab.sendQuestion(text, lab);
}

async function threeStreaming() {
  const server = simulatedServer();
  const profile = startProfile(server);
  const tab = profile.openTab();
  await profile.settle();
  ask(tab, ['a', 'b', 'c']);
  await profile.settle();
  return { server, profile, tab };
}

const proposes = (toolCallId) => [
  { type: 'start-step' },
  { type: 'tool-input-start', toolCallId, toolName: 'refund' },
  { type: 'tool-input-available', toolCallId, toolName: 'refund', input: { yuan: 5 } },
  { type: 'tool-approval-request', toolCallId, approvalId: `for-${toolCallId}` },
  { type: 'finish' },
];

test('each model gets the same question, and all go on through a reload and a second tab', async () => {
  const { server, profile, tab } = await threeStreaming();
  const requests = server.turns.map(({ request }) => request);
  expect(requests.map(({ settings }) => settings.model)).toEqual(['a', 'b', 'c']);
  expect(new Set(requests.map(({ messages }) => JSON.stringify(messages))).size).toBe(1);

  const reloaded = tab.reload();
  profile.openTab(`/c/${threadOf(tab).conversation.id}`);
  await profile.settle();
  expect(server.running()).toHaveLength(3);
  expect(compared(reloaded)).toBe(repliesOf(reloaded)[0].id);
  for (const turn of server.turns) server.finish(turn);
  await profile.settle();
  expect(statuses(reloaded)).toEqual(['done', 'done', 'done']);
  expect(server.turns).toHaveLength(3);
});

test('one column stops and is retried on its own model, while the others run on', async () => {
  const { server, profile, tab } = await threeStreaming();
  tab.stopColumn(repliesOf(tab)[1]);
  await profile.settle();
  expect(statuses(tab)).toEqual(['streaming', 'stopped', 'streaming']);
  void tab.continueReply(repliesOf(tab)[1], lab);
  await profile.settle();
  expect(server.running().map(({ request }) => request.settings.model)).toEqual(['a', 'c', 'b']);
  tab.stopReplies(threadOf(tab).conversation.id);
  await profile.settle();
  expect(server.running()).toEqual([]);
});

test('a pick stops the others, and the next question goes to its model alone', async () => {
  const { server, profile, tab } = await threeStreaming();
  const picked = repliesOf(tab)[1];
  server.say(server.turns[1]);
  tab.pick(picked);
  await profile.settle();
  expect([compared(tab), statuses(tab)]).toEqual(['', ['stopped', 'streaming', 'stopped']]);
  server.finish(server.turns[1]);
  await profile.settle();
  const reloaded = tab.reload();
  await profile.settle();
  reloaded.sendQuestion('More', lab);
  await profile.settle();
  const [{ request }, ...more] = server.running();
  expect([request.settings.model, request.messages[1].id, more]).toEqual(['b', picked.id, []]);
});

test('approving in one column declines the others, also for a tab that shows one of them', async () => {
  const { requests, answers } = startBrowser();
  answers.push(proposes('first'), proposes('second'));
  const tab = await openTab();
  ask(tab, ['a', 'b']);
  await tab.idle();
  const stale = await openTab(threadOf(tab).conversation.id);
  const approveIn = (where, column) => {
    const reply = repliesOf(where)[column];
    where.approve(reply, [{ call: reply.getReply().parts[0], input: { yuan: 5 } }], lab);
    return where.idle();
  };

  await approveIn(tab, 1);
  expect(requests.at(-1).settings.model).toBe('b');
  await approveIn(tab, 0);
  await approveIn(stale, 0);
  expect(requests).toHaveLength(3);
  await vi.waitFor(() => expect(repliesOf(stale)[0].getReply().parts[0].state).toBe('denied'));
});

test('a past turn is rerun with the history that it had, and the conversation stays until a pick', async () => {
  const { requests, answers } = startBrowser();
  answers.push(says('First'), says('Second'), says('Other'));
  const tab = await openTab();
  await tab.ask('One');
  await tab.ask('Two');
  tab.rerun(tab.branch()[1], ['c'], lab);
  await tab.idle();
  expect([requests[2].settings.model, requests[2].messages.length]).toEqual(['c', 1]);
  expect(tab.shown()).toEqual(['One', 'First', 'Two', 'Second']);

  const [original, , other] = repliesOf(tab);
  expect(tab.comparedReplies(threadOf(tab).messages, compared(tab))).toEqual([original, other]);
  tab.pick(other);
  expect(tab.shown()).toEqual(['One', 'Other']);
  tab.pick(original);
  expect(tab.shown()).toEqual(['One', 'First', 'Two', 'Second']);
  await tab.idle();
});

test('reruns add columns up to four, and then start over beside the one answer', async () => {
  startBrowser();
  const tab = await openTab();
  ask(tab, ['a', 'b', 'c']);
  const [first] = repliesOf(tab);
  const counts = [];
  for (const more of [['d'], ['b']]) {
    await tab.idle();
    tab.rerun(first, more, lab);
    counts.push(tab.columnsOf(threadOf(tab).messages, first.id).length);
  }
  await tab.idle();
  expect(counts).toEqual([4, 2]);
});
