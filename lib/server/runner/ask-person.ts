import type { Outlet } from './setup';
import 'server-only';
import { setTimeout as sleep } from 'node:timers/promises';
import { nanoid } from 'nanoid';
import { questionError } from '@/lib/core/errors/question';
import type { PostedAnswer } from '@/lib/core/protocol/chat-request';
import { describeFaults } from '@/lib/core/schema/validate';
import { sharedState } from '@/lib/server/state/shared-state';
import type { Answer, Question } from '@/lib/tools/tool';
import type { ReadyCall } from './setup';

/** No turn lasts longer. */
const LIFETIME_MS = 5 * 60_000;
const POLL_MS = 300;
const ACCEPTED = JSON.stringify({ action: 'accept', content: {} });

/** The visitor is in both keys, so nobody else can answer. */
function questionKeys(visitor: string, turnId: string, id: string) {
  const prefix = `question:${visitor}:${turnId}:${id}`;
  return { schema: `${prefix}:schema`, answer: `${prefix}:answer` };
}

function unavailable(cause: unknown): never {
  throw questionError('questions-unavailable', { cause });
}

/** Shows a form in the call's card, and waits for its answer, which any instance may receive. */
export async function askPerson(
  visitor: string,
  turn: Outlet,
  call: ReadyCall,
  question: Question,
  signal: AbortSignal,
): Promise<Answer> {
  const id = nanoid();
  const keys = questionKeys(visitor, turn.id, id);
  const schema = { additionalProperties: false, ...question.schema };
  const state = await sharedState();
  await state.set(keys.schema, JSON.stringify(schema), LIFETIME_MS).catch(unavailable);
  try {
    signal.throwIfAborted();
    turn.emitData('question', {
      toolCallId: call.id,
      turnId: turn.id,
      id,
      source: call.tool.source?.name ?? call.name,
      message: question.message,
      schema,
      connect: question.isConnected && true,
    });
    let answer: string | undefined;
    while (!answer) {
      await sleep(POLL_MS, undefined, { signal });
      // What a person is typing outlasts a moment without Redis.
      answer = await state.take(keys.answer).catch(() => undefined);
      if (await question.isConnected?.().catch(() => false)) answer ??= ACCEPTED;
    }
    turn.emitData('answered', { toolCallId: call.id });
    return JSON.parse(answer);
  } finally {
    await state.take(keys.schema).catch(() => {});
  }
}

/** Succeeds at most once for a question, however many tabs race to answer it. */
export async function answerQuestion(visitor: string, turnId: string, posted: PostedAnswer) {
  const { questionId, ...answer } = posted;
  const keys = questionKeys(visitor, turnId, questionId);
  const state = await sharedState();
  const [schema] = await state.get(keys.schema).catch(unavailable);
  if (!schema) throw questionError('question-closed');

  const detail = answer.action === 'accept' && describeFaults(JSON.parse(schema), answer.content);
  if (detail) throw questionError('invalid-answer', { detail });
  if (!(await state.take(keys.schema).catch(unavailable))) throw questionError('question-closed');
  await state.set(keys.answer, JSON.stringify(answer), LIFETIME_MS).catch(unavailable);
}
