import 'server-only';
import { z } from 'zod';
import { MAX_INSTRUCTIONS_LENGTH } from '@/lib/core/protocol/chat-request';
import { readJson } from '@/lib/server/http/read-json';
import { isTimeZone } from '@/lib/tools/time/time-zone';

/** Just under Vercel's own limit, which would answer without saying why. */
const MAX_BODY_BYTES = 4 * 1024 * 1024;

const id = z.string().max(200);

const assistantPart = z.object({
  type: z.string().max(200),
  text: z.string().optional(),
  toolCallId: id.optional(),
  toolName: id.optional(),
  state: z.string().optional(),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  errorText: z.string().optional(),
  approval: z
    .object({ id, approved: z.boolean().optional(), reason: z.string().optional() })
    .optional(),
});

const userParts = z
  .array(z.object({ type: z.literal('text', 'a user message holds only text'), text: z.string() }))
  .refine((parts) => parts.some(({ text }) => text.trim()), 'a user message must not be empty');

const message = z.discriminatedUnion(
  'role',
  [
    z.object({ id: id.default(''), role: z.literal('user'), parts: userParts }),
    z.object({ id: id.default(''), role: z.literal('assistant'), parts: z.array(assistantPart) }),
  ],
  'the role must be user or assistant; a client cannot send a system message',
);

const chatRequest = z.object({
  messages: z
    .array(z.unknown())
    .max(10_000)
    .pipe(z.array(message))
    .refine((all) => all.some(({ role }) => role === 'user'), 'there must be a user message'),
  locale: z.enum(['en', 'zh']).default('en'),
  // Browsers report zones that no database has, such as Etc/Unknown. That must not end the chat.
  timeZone: id.default('UTC').transform((zone) => (isTimeZone(zone) ? zone : 'UTC')),
  resumable: z.boolean().optional(),
  inspect: z.boolean().optional(),
  settings: z
    .object({
      model: id.optional(),
      instructions: z.string().max(MAX_INSTRUCTIONS_LENGTH).optional(),
      temperature: z.number().min(0).max(1).optional(),
      disabledTools: z.array(id).max(1000).optional(),
    })
    .default({}),
});

export type CheckedRequest = z.infer<typeof chatRequest>;

export function readChatRequest(request: Request): Promise<CheckedRequest> {
  return readJson(request, chatRequest, MAX_BODY_BYTES);
}
