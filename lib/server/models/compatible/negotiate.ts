import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import {
  type ChatRequest,
  FOLLOW_UP_SHAPES,
  type FollowUpShape,
  shapeRequest,
} from '../infly/follow-up-shapes';
import { describeModel } from '../infly/infly-models';
import { Rejection } from '../repair/rejection';
import type { ModelCall } from '../repair/wire';

const RETRY_DELAYS_MS = [400, 1200];
const LONGEST_RETRY_AFTER_SECONDS = 5;
const TEMPLATE_FAULT = /template|jinja|tool|role/i;

const workingShapes = new LRUCache<string, FollowUpShape>({ max: 100, ttl: 60 * 60 * 1000 });
const keyOf = ({ endpoint, model }: Pick<ModelCall, 'endpoint' | 'model'>) =>
  `${endpoint.baseUrl} ${model}`;

export function rememberedShape(call: Pick<ModelCall, 'endpoint' | 'model'>) {
  return workingShapes.get(keyOf(call));
}

/**
 * Sends `request` until the server takes it: again after a passing failure, and in the next shape
 * after a refusal of its tool results. `attempt` throws a Rejection only before any output.
 */
export async function negotiate<Outcome>(
  call: ModelCall,
  request: ChatRequest,
  attempt: (body: ChatRequest) => Promise<Outcome>,
): Promise<Outcome> {
  const delays = [...RETRY_DELAYS_MS];

  async function sendWithRetries(body: ChatRequest, hasOtherShapes: boolean): Promise<Outcome> {
    for (;;) {
      try {
        return await attempt(body);
      } catch (error) {
        if (!(error instanceof Rejection) || !mayPass(error)) throw error;
        if (hasOtherShapes && mayBeShape(error) && TEMPLATE_FAULT.test(error.message)) throw error;
        const delay = delays.shift();
        if (delay === undefined) throw error;
        const asked = (error.http?.retryAfterSeconds ?? 0) * 1000;
        await sleep(Math.max(delay, asked), undefined, { signal: call.signal });
      }
    }
  }

  if (!describeModel(call.model).supportsTools) {
    return sendWithRetries(shapeRequest(request, 'flat'), false);
  }
  if (!request.messages.some(({ role }) => role === 'tool')) {
    return sendWithRetries(shapeRequest(request, 'openai'), false);
  }

  const remembered = rememberedShape(call);
  let firstRefusal: Rejection | undefined;
  for (const shape of new Set([remembered ?? 'openai', ...FOLLOW_UP_SHAPES])) {
    try {
      const outcome = await sendWithRetries(shapeRequest(request, shape), true);
      // Use does not renew the hour, so a server that has learnt OpenAI's shape gets it again.
      if (shape !== remembered) workingShapes.set(keyOf(call), shape);
      return outcome;
    } catch (error) {
      if (!(error instanceof Rejection) || !mayBeShape(error)) throw error;
      firstRefusal ??= error;
    }
  }
  throw firstRefusal;
}

function mayPass({ code, http }: Rejection): boolean {
  if (!http || (http.retryAfterSeconds ?? 0) > LONGEST_RETRY_AFTER_SECONDS) return false;
  return code === 'model-failed' || code === 'model-rate-limit';
}

function mayBeShape({ code, status, http, message }: Rejection): boolean {
  if (code === 'model-rejected') return status === 400 || status === 422;
  return code === 'model-failed' && status === 500 && (!!http || TEMPLATE_FAULT.test(message));
}
