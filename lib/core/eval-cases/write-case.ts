import { dump } from 'js-yaml';
import { type CallPart, callsOf, type Reply } from '@/lib/core/reply/reply';
import type { EvalCase } from './eval-case';
import { wasAccepted } from './was-accepted';

/** The calls that an eval would see: it stops at the first step that asks for approval. */
export function testableCalls(reply: Reply): CallPart[] {
  const calls = callsOf(reply).filter(wasAccepted);
  const lastStep = calls.find(({ times }) => times.asked !== undefined)?.step ?? Infinity;
  return calls.filter(({ step }) => step <= lastStep).map(beforeEdits);
}

/** A case tests the model, so a person's edit at approval is no part of it. */
function beforeEdits(call: CallPart): CallPart {
  return { ...call, input: call.proposed ?? call.input };
}

/** Starts with a line break, so that it can be appended to a file that ends without one. */
export function writeCase({
  prompt,
  earlier,
  approved,
  files,
  locale,
  settings,
  calls,
  answer,
}: EvalCase): string {
  const unlessEmpty = (value?: object) =>
    JSON.stringify(value ?? {}).length > 2 ? value : undefined;
  const written = {
    prompt,
    earlier: unlessEmpty(earlier),
    approved: unlessEmpty(approved),
    files: unlessEmpty(files),
    locale,
    settings: unlessEmpty(settings),
    calls: calls?.map((call) => ({ ...call, args: unlessEmpty(call.args) })),
    answer: unlessEmpty(Object(answer)),
  };
  // From the level of a result's rows on, a list takes one line.
  return `\n${dump([written], { flowLevel: 5, lineWidth: -1, noRefs: true, skipInvalid: true, quoteStyle: 'double' })}`;
}
