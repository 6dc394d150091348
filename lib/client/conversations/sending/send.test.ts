import { expect, test } from 'vitest';
import { openTab, says, startBrowser } from '@/e2e/support/simulated-browser';

const posted = ({ messages }) =>
  messages.map(({ parts }) => parts.findLast(({ text }) => text)?.text);
const call = { toolCallId: 'call', toolName: 'book' };
const asksApproval = [
  { type: 'start-step' },
  { type: 'tool-input-start', ...call },
  { type: 'tool-input-available', ...call, input: { at: 12 } },
  { type: 'tool-approval-request', toolCallId: 'call', approvalId: 'approval' },
  { type: 'finish' },
];
const books = [
  { type: 'tool-output-available', toolCallId: 'call', output: {} },
  ...says('Booked'),
];

function approveIn(tab) {
  const reply = tab.branch().at(-1);
  tab.approve(reply, [{ call: reply.getReply().parts[0], input: { at: 12 } }], tab.context);
  return tab.idle();
}

test('a first question starts a conversation that is named after it and outlives the tab', async () => {
  startBrowser();
  const id = await (await openTab()).ask('Hello\n there');
  expect(location.pathname).toBe(`/c/${id}`);
  const next = await openTab(id);
  expect(next.thread().conversation.title).toBe('Hello there');
  expect(next.shown()).toEqual(['Hello\n there', 'OK']);
});

test('a question that is too long is refused, and changes nothing', async () => {
  const { requests } = startBrowser();
  const tab = await openTab();
  expect(tab.sendQuestion('字'.repeat(20_000), tab.context)).toHaveProperty('code');
  expect([await tab.storage.readAllConversations(), requests]).toEqual([[], []]);
});

test('an edit starts a branch, the model sees only that, and the old one can be shown again', async () => {
  const { requests } = startBrowser();
  const tab = await openTab();
  await tab.ask('One');
  await tab.ask('Two');
  const edited = tab.branch()[2];
  await tab.ask('Three', edited);
  expect(posted(requests.at(-1))).toEqual(['One', 'OK', 'Three']);
  tab.showBranch(edited.id);
  expect(tab.shown()).toEqual(['One', 'OK', 'Two', 'OK']);
});

test('regenerating keeps the first answer, and doesn’t show it to the model', async () => {
  const { requests, answers } = startBrowser();
  answers.push(says('First'), says('Second'));
  const tab = await openTab();
  const id = await tab.ask('Hi');
  const first = tab.branch()[1];
  tab.regenerate(first, tab.context);
  await tab.idle();
  expect(posted(requests[1])).toEqual(['Hi']);
  const next = await openTab(id);
  expect(next.shown()).toEqual(['Hi', 'Second']);
  next.showBranch(first.id);
  expect(next.shown()).toEqual(['Hi', 'First']);
});

test('the model is told of a call that ran on another branch, and the question stays as typed', async () => {
  const { requests, answers } = startBrowser();
  answers.push(asksApproval, books);
  const tab = await openTab();
  await tab.ask('Book');
  await approveIn(tab);
  tab.regenerate(tab.branch()[1], tab.context);
  await tab.idle();
  expect(posted(requests[2])[0]).toMatch(/^Book.*already ran.*book\(\{"at":12\}\)/s);
  expect(tab.shown()).toEqual(['Book', 'OK']);
});

test('a new question declines the call that was waiting', async () => {
  const { requests, answers } = startBrowser();
  answers.push(asksApproval);
  const tab = await openTab();
  await tab.ask('Book');
  await tab.ask('Never mind');
  expect(requests[1].messages[1].parts.at(-1).state).toBe('output-denied');
});

test('of two tabs that approve one call, only the first is heard, and the second catches up', async () => {
  const { requests, answers } = startBrowser();
  answers.push(asksApproval, books);
  const first = await openTab();
  const second = await openTab(await first.ask('Book'));
  await approveIn(first);
  await approveIn(second);
  expect(requests).toHaveLength(2);
  expect(second.shown()).toEqual(['Book', 'Booked']);
});

test('stepping to another version and back shows the branch as it was left', async () => {
  const { answers } = startBrowser();
  answers.push(says('First'), says('Second'));
  const tab = await openTab();
  const id = await tab.ask('One');
  const [question, first] = tab.branch();
  tab.regenerate(first, tab.context);
  await tab.idle();
  const second = tab.branch()[1];
  tab.showBranch(first.id);
  await tab.ask('Two');
  await tab.ask('Edited', question);
  const edited = tab.branch()[0];

  const next = await openTab(id);
  next.showBranch(question.id);
  expect(next.shown()).toEqual(['One', 'First', 'Two', 'OK']);
  for (const { id } of [second, edited, question]) next.showBranch(id);
  expect(next.shown()).toEqual(['One', 'Second']);
});
