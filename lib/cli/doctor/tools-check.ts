import type { Problem } from '@/lib/core/errors/app-error';
import { crowdingError } from '@/lib/core/errors/crowding';
import type { ListedSource } from '@/lib/core/protocol/tools-overview';
import type { Config } from '@/lib/server/config/config';
import { applyApproval, ownTools } from '@/lib/server/sources/list-tools';
import { sourceTools } from '@/lib/server/sources/source-tools';
import { ToolSource } from '@/lib/server/sources/tool-source';
import { describeTools } from '@/lib/server/turn/describe-tools';
import type { Tool } from '@/lib/tools/tool';
import type { Check, Finding } from './check';

export const toolsCheck: Check = {
  subject: 'Tools',
  async *run(config) {
    const sources = config.tools.sources.map((one) => new ToolSource(one));
    await Promise.all(sources.map((source) => source.check()));
    await Promise.all(sources.map((source) => source.close()));

    const offered = sources.filter((source) => source.config.public || !config.PUBLIC_ACCESS);
    for (const listed of describeTools(sources).sources.slice(1)) {
      yield* sourceFindings(listed);
      if (offered.some((source) => source.config.name === listed.name)) continue;
      const detail = 'Not offered, because PUBLIC_ACCESS is on.';
      const fix = 'Mark it "public": true, or use ACCESS_CODE instead.';
      yield { status: 'warn', subject: listed.name, detail, fix };
    }

    const { crowded, ...values } = describeTools(offered).context;
    if (crowded) {
      const { problem } = crowdingError('tools-crowd-context', { values });
      yield explain(values.tokens < values.room ? 'warn' : 'fail', 'Context', problem);
    }
    const tools = [...ownTools, ...sources.flatMap((one) => sourceTools(one, ownTools))];
    const allUp = sources.every(({ state }) => state.health === 'up');
    yield* settingFindings(config, tools.map(applyApproval), allUp);
  },
};

function* sourceFindings({ name, problem, tools, skipped }: ListedSource): Iterable<Finding> {
  if (problem) return yield explain('fail', name, problem);
  const names = tools.map((tool) => tool.name + (tool.asksFirst ? ' (asks first)' : ''));
  const more = names.length > 12 ? ` and ${names.length - 12} more` : '';
  const detail = names.length > 0 ? `${names.slice(0, 12).join(', ')}${more}.` : 'It has no tools.';
  yield { status: names.length > 0 ? 'ok' : 'warn', subject: name, detail };
  for (const { id, problem } of skipped) yield explain('warn', name, problem, `Skipped ${id}.`);
}

function* settingFindings(config: Config, tools: Tool[], allUp: boolean): Iterable<Finding> {
  const { sources, approval, ignoredKeys } = config.tools;
  if (sources.length > 0 && !config.ACCESS_CODE && !config.PUBLIC_ACCESS) {
    const detail = 'A tool source closes the deployment, except under npm run dev.';
    yield { status: 'warn', subject: 'Access', detail, fix: 'Set ACCESS_CODE.' };
  }
  if (ignoredKeys.length > 0) {
    yield { status: 'warn', subject: 'Tools', detail: `Ignored: ${ignoredKeys.join(', ')}.` };
  }
  const unknown = Object.keys(approval).filter(
    (name) => !tools.some(({ spec }) => spec.name === name),
  );
  if (allUp && unknown.length > 0) {
    const detail = `"approval" names no such tool: ${unknown.join(', ')}.`;
    yield {
      status: 'fail',
      subject: 'Approval',
      detail,
      fix: 'Use full names, like orders_refund.',
    };
  }
  // The doctor usually runs on the owner's machine, so it can't tell where the app will.
  if (!config.REDIS_URL && tools.some((tool) => tool.approval === 'required')) {
    yield {
      status: process.env.VERCEL ? 'warn' : 'skip',
      subject: 'Approval',
      detail:
        'Waiting approvals are kept in one process’s memory, which other instances can’t see.',
      fix: 'On Vercel, or with several instances, set REDIS_URL.',
    };
  }
}

function explain(
  status: Finding['status'],
  subject: string,
  problem: Problem,
  lead?: string,
): Finding {
  const detail = [lead, problem.message.en, problem.detail].filter(Boolean).join(' ');
  return { status, subject, detail, fix: problem.next.en };
}
