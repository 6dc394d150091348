import { readUIMessageStream } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { foldEvents } from '@/lib/core/reply/reduce-reply';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { runTurn } from '@/lib/server/turn/run-turn';
import { Turn } from '@/lib/server/turn/running/turn';

const finish = (unified) => ({
  type: 'finish',
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
});

/** A model that makes these `[tool, input]` calls one after the other, and then answers. */
export function mockModel(calls, countTokens = (_) => undefined) {
  const steps = calls.map(([toolName, input]) => [
    { type: 'tool-call', toolCallId: 'call', toolName, input: JSON.stringify(input) },
    finish('tool-calls'),
  ]);
  const answer = [{ type: 'text-delta', id: 't', delta: 'Done.' }, finish('stop')];
  return new MockLanguageModelV4({
    async doStream(request) {
      const [part, end] = (request.toolChoice ? undefined : steps.shift()) ?? answer;
      const usage = { ...end.usage, inputTokens: { total: countTokens(request) } };
      return { stream: ReadableStream.from([part, { ...end, usage }]) };
    },
  });
}

/**
 * One real turn, for a unit test, in which the model makes these `[tool, input]` calls one after the
 * other. `told` is what it read of each, and `message` is the reply as a stock client keeps it.
 */
export async function playTurn(
  messages,
  calls,
  { visitor = 'visitor', user, tools = [], countTokens, continues, ...request } = {},
) {
  const language = mockModel(calls, countTokens);
  const plan = await planTurn(JSON.parse(JSON.stringify({ messages, ...request })), {
    visitor: visitor,
    user,
  });
  for (const tool of tools) plan.setup.tools.set(tool.spec.name, tool);

  const turn = new Turn(visitor);
  const events = [];
  turn.listen({
    event: (_, frame) => events.push(JSON.parse(String(frame).slice('data: '.length))),
    end() {},
  });
  await runTurn(turn, { ...plan, model: { ...plan.model, language } });

  let message = {};
  for await (message of readUIMessageStream({
    message: structuredClone(continues),
    stream: ReadableStream.from(events),
  }));
  const reply = foldEvents(events);
  const made = reply.parts.filter(({ kind }) => kind === 'call');
  return {
    reply,
    message,
    calls: made,
    told: made.map(({ summary }) => summary),
    requests: language.doStreamCalls,
    offered: language.doStreamCalls.map((request) => request.tools.map(({ name }) => name)),
  };
}
