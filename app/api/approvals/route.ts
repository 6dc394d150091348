import { type ApprovalsAnswer, approvalsRequest } from '@/lib/core/protocol/approvals';
import { requireCaller } from '@/lib/server/access/gate';
import { limitRate } from '@/lib/server/access/limit-rate';
import { settleApproval } from '@/lib/server/approvals/settle-approval';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';
import { toAppError } from '@/lib/server/http/to-app-error';
import { listTools } from '@/lib/server/tools/registry';

/** Says what became of a visitor's approvals, and declines those that they ask it to. It runs nothing. */
export const POST = route(async (request) => {
  const caller = await requireCaller(request);
  await limitRate(caller.visitor, request.headers, 'approvals');
  const { conversation, calls } = await readJson(request, approvalsRequest, 128 * 1024);
  const tools = await listTools(caller.user);
  const answer: ApprovalsAnswer = await Promise.all(
    calls.map((call) =>
      settleApproval(
        { ...caller, conversation },
        call,
        tools.find(({ spec }) => spec.name === (call.target ?? call.toolName)),
      ).then(
        (truth) => ({ chunks: truth?.chunks }),
        (error) => ({ problem: toAppError(error).problem }),
      ),
    ),
  );
  return Response.json(answer);
});
