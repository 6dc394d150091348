import { describeProblem, type Problem } from '@/lib/core/errors/app-error';
import type { Config } from '@/lib/server/config/config';
import { awaitsAccessRule } from '@/lib/server/config/config';
import { redactReply } from '@/lib/server/config/redact';
import { sourceTools } from '@/lib/server/sources/source-tools';
import { ToolSource } from '@/lib/server/sources/tool-source';
import { ownTools, sortOut } from '@/lib/server/tools/registry';
import type { Tool } from '@/lib/tools/tool';
import type { Check, Finding } from './check';

const MAX_NAMED = 20;
const SAMPLES = 3;

export const toolsCheck: Check = {
  subject: 'Tools',
  async *run(config) {
    const sources = config.tools.sources.map((one) => new ToolSource(one));
    await Promise.all(sources.map((source) => source.check()));
    await Promise.all(sources.map((source) => source.close()));

    const offered = sources.filter((source) => source.config.public || !config.PUBLIC_ACCESS);
    for (const source of sources) {
      yield* sourceFindings(source);
      if (offered.includes(source)) continue;
      const detail = 'Not offered, because PUBLIC_ACCESS is on.';
      const fix = 'Mark it "public": true, or use ACCESS_CODE instead.';
      yield { status: 'warn', subject: source.config.name, detail, fix };
    }

    const tools = [...ownTools, ...sources.flatMap((one) => sourceTools(one, ownTools))];
    const allUp = sources.every(({ state }) => state.health === 'up' && !state.catalog.isLocked);
    yield* settingFindings(config, tools, allUp);
  },
};

function* sourceFindings(source: ToolSource): Iterable<Finding> {
  const {
    config: { name: subject },
    state,
  } = source;
  if (state.health === 'down') yield explain('fail', subject, state.problem);
  if (state.health !== 'up') return;
  if (state.catalog.isLocked) {
    yield {
      status: 'ok',
      subject,
      detail: 'It lists its tools to each person who connects by OAuth.',
    };
    return;
  }
  const { tools, skipped } = sortOut(sourceTools(source, ownTools));
  yield { status: tools.length > 0 ? 'ok' : 'warn', subject, detail: summarize(tools) };

  const guarded = tools.filter(
    ({ approval, source }) => approval && source?.route?.startsWith('GET '),
  );
  if (guarded.length > 0) {
    const names = guarded.map(({ spec }) => spec.name).join(', ');
    yield { status: 'ok', subject, detail: `GETs that ask first: ${names}.` };
  }

  // One line for each reason, however many operations share it.
  const reasons = new Map<string, { problem: Problem; ids: string[] }>();
  for (const { id, problem } of redactReply([...state.catalog.skipped, ...skipped])) {
    const reason = reasons.get(describeProblem(problem)) ?? { problem, ids: [] };
    reasons.set(describeProblem(problem), reason);
    reason.ids.push(id);
  }
  for (const { problem, ids } of reasons.values()) {
    yield explain(
      'warn',
      subject,
      problem,
      `Skipped ${ids.slice(0, MAX_NAMED).join(', ')}${ids.length > MAX_NAMED ? '…' : '.'}`,
    );
  }
}

function summarize(tools: Tool[]): string {
  if (tools.length === 0) return 'It has no tools.';
  const names = tools.map(({ spec, approval }) => spec.name + (approval ? ' (asks first)' : ''));
  if (tools.length <= MAX_NAMED) return `${names.join(', ')}.`;
  const [all, asking] = [tools, tools.filter(({ approval }) => approval)].map(({ length }) =>
    length.toLocaleString('en'),
  );
  return `${all} tools, of which ${asking} ask first: ${names.slice(0, SAMPLES).join(', ')}…`;
}

function* settingFindings(config: Config, tools: Tool[], allUp: boolean): Iterable<Finding> {
  const { sources, approval, readOnly, ignoredKeys } = config.tools;
  if (sources.length > 0 && awaitsAccessRule(config)) {
    const detail = 'A tool source closes the deployment, except under npm run dev.';
    yield { status: 'warn', subject: 'Access', detail, fix: 'Set ACCESS_CODE.' };
  }
  if (ignoredKeys.length > 0) {
    yield { status: 'warn', subject: 'Tools', detail: `Ignored: ${ignoredKeys.join(', ')}.` };
  }
  const unknown = [...Object.keys(approval), ...readOnly].filter(
    (name) => !tools.some(({ spec }) => spec.name === name),
  );
  if (allUp && unknown.length > 0) {
    const detail = `"${unknown.some((name) => name in approval) ? 'approval' : 'readOnly'}" names no such tool: ${unknown.join(', ')}.`;
    yield {
      status: 'fail',
      subject: 'Approval',
      detail,
      fix: 'Use full names, like orders_refund.',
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
