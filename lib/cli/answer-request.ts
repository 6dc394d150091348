import 'server-only';
import { basename } from 'node:path';
import { AppError } from '@/lib/core/errors/app-error';
import type { ChatRequest, FilePart } from '@/lib/core/protocol/chat-request';
import { reduceReply } from '@/lib/core/reply/reduce-reply';
import { EMPTY_REPLY, type Reply } from '@/lib/core/reply/reply';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { runTurn } from '@/lib/server/turn/run-turn';
import { Turn } from '@/lib/server/turn/running/turn';
import type { Tool } from '@/lib/tools/tool';

export function toFilePart(path: string, bytes: Buffer): FilePart {
  const mediaType = 'application/octet-stream';
  const url = `data:${mediaType};base64,${bytes.toString('base64')}`;
  return { type: 'file', mediaType, filename: basename(path), url };
}

/** One real turn, folded as the page folds it. */
export async function answerRequest(
  visitor: string,
  request: ChatRequest,
  changeTool = (tool: Tool) => tool,
): Promise<Reply> {
  let reply = EMPTY_REPLY;
  const turn = new Turn(visitor);
  turn.listen({
    event(event) {
      reply = reduceReply(reply, event);
    },
    end() {},
  });
  try {
    const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const plan = await planTurn({ ...request, timeZone }, { visitor });
    const { tools } = plan.setup;
    for (const [name, tool] of tools) tools.set(name, changeTool(tool));
    await runTurn(turn, plan);
    return reply;
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { ...reply, status: 'failed', problem: error.problem };
  }
}
