import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startMcp } from '@/e2e/servers/mcp';
import { NAME_FORM } from '@/e2e/servers/newest-mcp';
import { deployTools } from '@/e2e/support/deploy-tools';
import { question } from '@/e2e/support/visitor';

const TIMEOUT_SECONDS = 1;
const AN = { action: 'accept', content: { name: '小安' } };

/** Starts a turn whose tool, on a real MCP server, asks for a name and then does `andThen`. */
async function greet({ canAnswer = true, andThen = () => {} } = {}) {
  const mcp = await startMcp((server) => {
    server.registerTool('greet', { annotations: { readOnlyHint: true } }, async () => {
      const { action, content } = await server.server.elicitInput(NAME_FORM);
      await andThen();
      return { content: [{ type: 'text', text: content?.name ?? action }] };
    });
  });
  onTestFinished(mcp.close);
  const desk = { url: `${mcp.url}/mcp`, include: ['greet'], timeoutSeconds: TIMEOUT_SECONDS };
  await (await deployTools({ mcpServers: { desk } })).overview();
  const { playTurn } = await import('@/e2e/support/play-turn');
  const { Turn } = await import('../turn/running/turn');
  const { answerQuestion } = await import('./ask-person');

  const emitted = vi.spyOn(Turn.prototype, 'emitData');
  const played = playTurn([question('Hi')], [['desk_greet', {}]], { visitor: 'ann', canAnswer });
  const asked = () =>
    vi.waitUntil(() => emitted.mock.calls.find(([name]) => name === 'question')?.[1], 10_000);
  async function answer(posted, visitor = 'ann') {
    const { turnId, id } = await asked();
    return answerQuestion(visitor, turnId, { questionId: id, ...posted }).then(
      () => 'taken',
      ({ code }) => code,
    );
  }
  return { played, asked, answer, stop: () => emitted.mock.contexts[0].abort() };
}

test('a question takes one valid answer from its visitor, however long that takes', async () => {
  const { played, asked, answer } = await greet();
  expect(await asked()).toMatchObject({ source: 'desk', message: NAME_FORM.message });
  expect(await answer(AN, 'bob')).toBe('question-closed');
  for (const content of [{}, { name: 7 }, { name: 'An', admin: true }]) {
    expect(await answer({ action: 'accept', content })).toBe('invalid-answer');
  }
  await sleep(TIMEOUT_SECONDS * 1000);
  expect((await Promise.all([answer(AN), answer(AN)])).sort()).toEqual([
    'question-closed',
    'taken',
  ]);
  expect((await played).calls).toMatchObject([{ output: '小安', question: undefined }]);
});

test('it can be declined, and is for a client that can’t answer', async () => {
  const { played, answer } = await greet();
  await answer({ action: 'decline' });
  expect((await played).told).toEqual(['decline']);
  expect((await (await greet({ canAnswer: false })).played).told).toEqual(['decline']);
});

test('the tool’s time runs again after the answer', async () => {
  const { played, answer } = await greet({ andThen: () => new Promise(() => {}) });
  await answer(AN);
  expect((await played).calls[0].problem.code).toBe('read-timeout');
});

test('Stop ends the call and closes its question', async () => {
  const { played, asked, answer, stop } = await greet();
  await asked();
  stop();
  expect((await played).calls[0].state).toBe('stopped');
  expect(await answer(AN)).toBe('question-closed');
});
