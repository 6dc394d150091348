import { setTimeout as sleep } from 'node:timers/promises';
import type { LanguageModelV4CallOptions } from '@ai-sdk/provider';
import type { Dialect } from './compatible/dialect';
import { dialectOf, lessonOf, remember } from './compatible/dialect';
import type { Endpoint } from './http/endpoint';
import { Rejection } from './http/rejection';
import type { FollowUpShape } from './infly/follow-up-shapes';
import { FOLLOW_UP_SHAPES } from './infly/follow-up-shapes';

const RETRY_DELAYS_MS = [400, 1200];
const LONGEST_RETRY_AFTER_SECONDS = 5;
const MAX_LESSONS = 5;
const TEMPLATE_FAULT = /template|jinja|tool|role/i;

/**
 * Sends a request until the server takes it: again after a passing failure, corrected after a
 * refusal that names a field, and in the next shape after a refusal of its tool results. Only what
 * then works is remembered. `attempt` throws a Rejection only before any output.
 */
export async function negotiate<Outcome>(
  endpoint: Endpoint,
  options: LanguageModelV4CallOptions,
  attempt: (call: LanguageModelV4CallOptions) => Promise<Outcome>,
): Promise<Outcome> {
  const usual = dialectOf(endpoint);
  const isCompatible = endpoint.type === 'openai-compatible';
  const shapes = isCompatible ? shapesToTry(endpoint, options, usual) : ['openai' as const];
  const delays = [...RETRY_DELAYS_MS];
  const lessons: Partial<Dialect>[] = [];
  let firstRefusal: Rejection | undefined;
  let mayBeOutage = false;

  for (let shape = shapes.shift(); shape; ) {
    const dialect: Dialect = Object.assign({}, usual, ...lessons);
    try {
      const compatible = { dialect: { ...dialect }, shape };
      const outcome = await attempt(
        isCompatible ? { ...options, providerOptions: { compatible } } : options,
      );
      if (firstRefusal && !mayBeOutage && shape !== 'flat') lessons.push({ shape });
      for (const lesson of lessons) remember(endpoint, lesson);
      return outcome;
    } catch (error) {
      if (!(error instanceof Rejection)) throw error;
      const lesson =
        isCompatible && error.code === 'model-rejected' && lessonOf(error.complaint, dialect);
      const blamesShape =
        mayBeShape(error) && (error.status < 500 || TEMPLATE_FAULT.test(error.message));
      if (lesson && lessons.length < MAX_LESSONS) {
        lessons.push(lesson);
      } else if (mayPass(error) && delays.length > 0 && !(blamesShape && shapes.length > 0)) {
        const wait = Math.max(delays.shift() ?? 0, (error.retryAfterSeconds ?? 0) * 1000);
        await sleep(wait, undefined, { signal: options.abortSignal });
      } else if (mayBeShape(error)) {
        firstRefusal ??= error;
        mayBeOutage ||= !blamesShape;
        shape = shapes.shift();
      } else throw error;
    }
  }
  throw firstRefusal;
}

function shapesToTry(
  { supportsTools }: Endpoint,
  { prompt }: LanguageModelV4CallOptions,
  { shape = 'openai' }: Dialect,
): (FollowUpShape | 'flat')[] {
  if (!supportsTools) return ['flat'];
  const hasResults = prompt.some(({ role }) => role === 'tool');
  return hasResults ? [...new Set([shape, ...FOLLOW_UP_SHAPES])] : ['openai'];
}

function mayPass({ code, http, retryAfterSeconds = 0 }: Rejection): boolean {
  if (code === 'model-unreachable') return true;
  if (!http || retryAfterSeconds > LONGEST_RETRY_AFTER_SECONDS) return false;
  return code === 'model-failed' || code === 'model-rate-limit';
}

function mayBeShape({ code, status, http, message }: Rejection): boolean {
  if (code === 'model-rejected') return status === 400 || status === 422;
  return code === 'model-failed' && status === 500 && (!!http || TEMPLATE_FAULT.test(message));
}
