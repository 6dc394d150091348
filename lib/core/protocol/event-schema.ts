import * as z from 'zod/mini';
import type { LoggedEvent } from './event-log';

// The page's Content-Security-Policy forbids the code generation that zod would otherwise try.
z.config({ jitless: true });

const text = z.string();
const number = z.number();
const localized = z.object({ en: text, zh: text });
const label = z.union([text, localized]);
const call = { toolCallId: text };
const data = (shape: z.core.$ZodLooseShape) => ({ data: z.looseObject(shape) });

/** For each type of event, the fields that are read from it. */
const FIELDS: Record<string, z.core.$ZodLooseShape> = {
  'text-delta': { id: text, delta: text },
  'reasoning-delta': { id: text, delta: text },
  'tool-input-start': { ...call, toolName: text },
  'tool-input-delta': { ...call, inputTextDelta: text },
  'tool-input-available': { ...call, input: z.looseObject({}) },
  'tool-input-error': { ...call, errorText: text },
  'tool-output-error': { ...call, errorText: text },
  'tool-approval-request': { ...call, approvalId: text },
  'data-turn': data({ id: text, model: text, demo: z.boolean() }),
  'data-context': data({ firstMessageId: text }),
  'data-tool': data({ name: text, title: label, schema: z.looseObject({}) }),
  'data-fragments': data({ ...call, sizes: z.array(number), gaps: z.array(number) }),
  'data-progress': data({
    ...call,
    done: z.optional(number),
    total: z.optional(number),
    message: z.optional(label),
  }),
  'data-summary': data({ ...call, text }),
  'data-problem': data({
    problem: z.looseObject({
      code: text,
      message: localized,
      next: localized,
      detail: z.optional(text),
    }),
  }),
  'data-usage': data({ inputTokens: number, outputTokens: number, costCny: number }),
  'data-request': data({ url: text, key: text }),
  'data-repairs': data({ names: z.array(text) }),
};

const SCHEMAS = new Map(Object.entries(FIELDS).map(([type, shape]) => [type, z.object(shape)]));

/** An event from a file or a link, which anyone may have written. */
export const eventSchema = z
  .looseObject({
    type: text,
    at: number.check(z.gte(0)),
    pieces: z.optional(z.array(number)),
    data: z.optional(z.looseObject({})),
  })
  .check(
    z.refine(
      (event) => SCHEMAS.get(event.type)?.safeParse(event).success ?? true,
      'an event lacks the fields of its type',
    ),
  ) as unknown as z.ZodMiniType<LoggedEvent>;
