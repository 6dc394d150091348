import 'server-only';
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type CompletionRequest, nextReply, type ScriptedStep } from './next-reply';
import { argumentFragments, textTokens } from './tokenize';

export const DEMO_MODEL = 'demo';

const FIRST_TOKEN_MS = 300;
const TEXT_TOKEN_MS = 20;
const FRAGMENT_MS = 130;
/** Many calls, or long ones, are written faster so that they take no longer than this. */
const ALL_FRAGMENTS_MS = 3000;

/** The scripted model: a `fetch` that answers chat completions in Infly's wire format. */
export const demoFetch: typeof fetch = async (input, init) => {
  const request = new Request(input, init);
  // A Request's own signal stops following the caller's once the Request is garbage-collected.
  const signal = init?.signal ?? request.signal;
  const body: CompletionRequest = await request.json();
  const reply = await nextReply(body);
  await pause(FIRST_TOKEN_MS, signal);

  const completion = describeCompletion(body, reply);
  if (!body.stream) return Response.json(wholeBody(completion));

  const frames = streamFrames(completion, Boolean(body.stream_options?.include_usage), signal);
  const stream = new ReadableStream<string>({
    async pull(controller) {
      const { done, value } = await frames.next();
      controller.enqueue(`data: ${done ? '[DONE]' : JSON.stringify(value)}\n\n`);
      if (done) controller.close();
    },
  });
  return new Response(stream.pipeThrough(new TextEncoderStream()), {
    headers: { 'content-type': 'text/event-stream; charset=utf-8' },
  });
};

type Completion = ReturnType<typeof describeCompletion>;

function describeCompletion({ messages, tools }: CompletionRequest, reply: ScriptedStep) {
  const newId = (prefix: string) => `${prefix}-${randomUUID().replaceAll('-', '')}`;
  const tokens = reply.atOnce ? [reply.text] : textTokens(reply.text);
  const calls = reply.calls.map(({ name, input }) => ({
    id: newId('chatcmpl-tool'),
    name,
    fragments: argumentFragments(input),
  }));
  const fragmentCount = calls.flatMap((call) => call.fragments).length;
  const read = Math.ceil(JSON.stringify([messages, tools]).length / 4);
  const written = tokens.length + fragmentCount;
  return {
    head: { id: newId('chatcmpl'), created: Math.floor(Date.now() / 1000), model: DEMO_MODEL },
    tokens,
    calls,
    fragmentMs: Math.min(FRAGMENT_MS, ALL_FRAGMENTS_MS / fragmentCount),
    finishReason: calls.length > 0 ? 'tool_calls' : 'stop',
    usage: { prompt_tokens: read, completion_tokens: written, total_tokens: read + written },
  };
}

function wholeBody({ head, tokens, calls, finishReason, usage }: Completion) {
  const toolCalls = calls.map(({ id, name, fragments }) => ({
    id,
    type: 'function',
    function: { name, arguments: fragments.join('') },
  }));
  const message = { role: 'assistant', content: tokens.join('') || null, tool_calls: toolCalls };
  const choices = [{ index: 0, message, finish_reason: finishReason }];
  return { ...head, object: 'chat.completion', choices, usage };
}

async function* streamFrames(completion: Completion, withUsage: boolean, signal: AbortSignal) {
  const head = { ...completion.head, object: 'chat.completion.chunk' };
  const frame = (delta: object, finishReason: string | null = null) => ({
    ...head,
    choices: [{ index: 0, delta, finish_reason: finishReason }],
  });

  yield frame({ role: 'assistant', content: '' });
  for (const content of completion.tokens) {
    yield frame({ content });
    await pause(TEXT_TOKEN_MS, signal);
  }
  for (const [index, { id, name, fragments }] of completion.calls.entries()) {
    yield frame({ tool_calls: [{ index, id, type: 'function', function: { name } }] });
    for (const fragment of fragments) {
      await pause(completion.fragmentMs, signal);
      yield frame({ tool_calls: [{ index, function: { arguments: fragment } }] });
    }
  }
  yield frame({}, completion.finishReason);
  if (withUsage) yield { ...head, choices: [], usage: completion.usage };
}

/** Rejects with the signal's own reason, as `fetch` does. */
async function pause(ms: number, signal: AbortSignal) {
  await sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}
