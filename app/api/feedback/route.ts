import { z } from 'zod';
import {
  MAX_COMMENT_LENGTH,
  MAX_FEEDBACK_BYTES,
  writeDraft,
} from '@/lib/core/eval-cases/write-draft';
import { requireCaller } from '@/lib/server/access/gate';
import { limitRate } from '@/lib/server/access/limit-rate';
import { insertFeedback } from '@/lib/server/feedback/stored-feedback';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

const text = z.string().regex(/\S/, 'must not be empty');

const feedbackRequest = z.object({
  comment: text.max(MAX_COMMENT_LENGTH),
  model: z.string().optional(),
  reply: z.string().optional(),
  prompt: text,
  earlier: z.array(text).optional(),
  calls: z.array(z.object({ tool: text, args: z.record(z.string(), z.json()).optional() })),
});

export const POST = route(async (request) => {
  const { visitor, user } = await requireCaller(request);
  await limitRate(visitor, request.headers, 'feedback');
  const feedback = await readJson(request, feedbackRequest, MAX_FEEDBACK_BYTES);
  await insertFeedback({
    visitor,
    email: user?.email,
    comment: feedback.comment,
    draft: writeDraft(feedback),
  });
  return Response.json({ sent: true });
});
