import { checkMarkdown } from '@/lib/core/figures/check-text';
import type { Said } from '@/lib/core/figures/sources';
import { sourcesOf } from '@/lib/core/figures/sources';
import { hasResults } from '@/lib/core/reply/reply';
import 'server-only';
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { nanoid } from 'nanoid';
import { AppError } from '@/lib/core/errors/app-error';
import type { EvalCase } from '@/lib/core/eval-cases/eval-case';
import { rowsOf } from '@/lib/core/eval-cases/rows-of';
import type { ChatRequest, FilePart, PostedMessage } from '@/lib/core/protocol/chat-request';
import { addCosts, reduceReply } from '@/lib/core/reply/reduce-reply';
import { callsOf, EMPTY_REPLY, type Reply, textOf } from '@/lib/core/reply/reply';
import { toUiParts } from '@/lib/core/reply/to-ui-parts';
import { findModel } from '@/lib/server/models/catalogue';
import { planTurn } from '@/lib/server/turn/plan-turn';
import { runTurn } from '@/lib/server/turn/run-turn';
import { Turn } from '@/lib/server/turn/running/turn';
import { hasHan } from '@/lib/tools/weather/places/names';
import { disarm } from './disarm';
import { judgeReply } from './judge-reply';

const MAX_ROWS_SHOWN = 20;

export interface CaseRun {
  faults: string[];
  /** What doesn't fail the run, such as a tool that was called rightly and failed. */
  notes: string[];
  calls: { name: string; input: unknown; rows?: unknown[] }[];
  text: string;
  /** Of the last turn alone. */
  durationMs: number;
  /** The turn ended in an error, so its time says nothing of the model's speed. */
  broke: boolean;
  /** Unset if the model has no price, or its server didn't report what it used. */
  costCny?: number;
}

export async function runCase(each: EvalCase, model: string): Promise<CaseRun> {
  const { prompt, earlier = [], files = [] } = each;
  // Each run is a visitor of its own, so none sees another's tables or sessions.
  const visitor = `eval-${nanoid()}`;
  const attached = await Promise.all(files.map(toFilePart));
  const messages: PostedMessage[] = [];
  const approved = structuredClone(each.approved);
  const said: Said[] = [];
  let reply = EMPTY_REPLY;
  let costCny = findModel(model).price && 0;
  for (const [index, text] of [...earlier, prompt].entries()) {
    messages.push({
      id: `question-${index}`,
      role: 'user',
      parts: [...attached.splice(0), { type: 'text', text }],
    });
    reply = await answer(
      visitor,
      {
        messages,
        locale: each.locale ?? (hasHan(text) ? 'zh' : 'en'),
        settings: { ...each.settings, model },
      },
      index < earlier.length ? approved : {},
    );
    said.push({ id: '', text }, { id: '', reply });
    if (reply.usage || reply.parts.length > 0) costCny = addCosts(costCny, reply.usage?.costCny);
    if (reply.problem) break;
    // Declined here, as the server would audit it as a person's decision.
    const parts = reply.parts.map((part) =>
      part.kind === 'call' && part.state === 'approval'
        ? { ...part, state: 'denied' as const }
        : part,
    );
    messages.push({
      id: `reply-${index}`,
      role: 'assistant',
      parts: toUiParts({ ...reply, parts }),
    });
  }
  const notes = callsOf(reply).flatMap(({ name, problem, times }) =>
    problem && times.ran !== undefined ? `note: ${name} failed: ${problem.message.en}` : [],
  );
  const calls = callsOf(reply).map((call) => ({
    name: call.name,
    input: call.input ?? call.written,
    rows: rowsOf(call)?.slice(0, MAX_ROWS_SHOWN),
  }));
  const faults = judgeReply(each.calls, reply, each.answer);
  const isChecked = each.figures || said.some((one) => 'reply' in one && hasResults(one.reply));
  const figures = isChecked ? checkMarkdown(textOf(reply), sourcesOf(said)) : [];
  for (const { text } of figures.filter(({ found }) => !found)) {
    if (each.figures) faults.push(`figure not found: ${text}`);
    else notes.push(`note: the figure ${text} is in no result`);
  }
  const { durationMs, problem } = reply;
  return {
    faults,
    notes,
    calls,
    text: textOf(reply),
    durationMs,
    broke: Boolean(problem),
    costCny,
  };
}

async function toFilePart(path: string): Promise<FilePart> {
  const mediaType = 'application/octet-stream';
  return {
    type: 'file',
    mediaType,
    filename: basename(path),
    url: `data:${mediaType};base64,${await readFile(path, 'base64')}`,
  };
}

/** One real turn, folded as the page folds it. */
async function answer(
  visitor: string,
  request: ChatRequest,
  approved: EvalCase['approved'],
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
    for (const [name, tool] of tools) tools.set(name, disarm(tool, approved?.[name]));
    await runTurn(turn, plan);
    return reply;
  } catch (error) {
    if (!(error instanceof AppError)) throw error;
    return { ...reply, status: 'failed', problem: error.problem };
  }
}
