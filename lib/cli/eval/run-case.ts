import { answerRequest, toFilePart } from '@/lib/cli/answer-request';
import { checkMarkdown } from '@/lib/core/figures/check-text';
import type { Said } from '@/lib/core/figures/sources';
import { sourcesOf } from '@/lib/core/figures/sources';
import { hasResults } from '@/lib/core/reply/reply';
import 'server-only';
import { readFile } from 'node:fs/promises';
import { nanoid } from 'nanoid';
import type { EvalCase } from '@/lib/core/eval-cases/eval-case';
import { rowsOf } from '@/lib/core/eval-cases/rows-of';
import type { PostedMessage } from '@/lib/core/protocol/chat-request';
import { addCosts } from '@/lib/core/reply/reduce-reply';
import { callsOf, EMPTY_REPLY, textOf } from '@/lib/core/reply/reply';
import { toUiParts } from '@/lib/core/reply/to-ui-parts';
import { findModel } from '@/lib/server/models/catalogue';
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
  const attached = await Promise.all(
    files.map(async (path) => toFilePart(path, await readFile(path))),
  );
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
    reply = await answerRequest(
      visitor,
      {
        messages,
        locale: each.locale ?? (hasHan(text) ? 'zh' : 'en'),
        settings: { ...each.settings, model },
      },
      (tool) => disarm(tool, index < earlier.length ? approved?.[tool.spec.name] : undefined),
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
