import { describeProblem } from '@/lib/core/errors/app-error';
import type { ExpectedCall } from '@/lib/core/eval-cases/eval-case';
import { rowsOf } from '@/lib/core/eval-cases/rows-of';
import { LOOKS_AROUND, wasAccepted } from '@/lib/core/eval-cases/was-accepted';
import { type CallPart, callsOf, type Reply, textOf } from '@/lib/core/reply/reply';
import { hasRows, holds, matches } from './matches';

/** What is wrong with a reply, a line for each fault. It passes if there is none. */
export function judgeReply(
  expected: ExpectedCall[] | undefined,
  reply: Reply,
  answer: unknown = [],
): string[] {
  if (reply.problem) return [`error: ${describeProblem(reply.problem)}`];
  const missing = [answer].flat().filter((part) => !holds(textOf(reply), part));
  return [
    ...(expected ? judgeCalls(expected, reply) : []),
    ...missing.map((part) => `wrong answer: it does not hold ${JSON.stringify(part)}`),
  ];
}

function judgeCalls(expected: ExpectedCall[], reply: Reply): string[] {
  const calls = callsOf(reply);
  const pairs = pairUp(expected, calls.filter(wasAccepted));
  const met = new Set(pairs.values());
  return [
    ...calls
      .filter(
        (call) => !pairs.has(call) && !(expected.length > 0 && LOOKS_AROUND.includes(call.name)),
      )
      .map(
        (call) =>
          `${wasAccepted(call) ? 'wrong' : 'invalid'} call: ${call.name} ${call.input ? JSON.stringify(call.input) : call.written}`,
      ),
    ...expected
      .filter((call) => !call.optional && !met.has(call))
      .map(
        ({ tool, args = {}, result }) =>
          `missing call: ${tool} ${JSON.stringify(args)}${result ? ` with the result ${JSON.stringify(result)}` : ''}`,
      ),
  ];
}

function meets({ tool, args = {}, result }: ExpectedCall, call: CallPart): boolean {
  if (call.name !== tool || !matches(args, call.input)) return false;
  return (
    !result ||
    ((call.state === 'done' || call.batch !== undefined) && hasRows(result, rowsOf(call) ?? []))
  );
}

/** A loose expectation gives its call up to a stricter one, if another call will do for it. */
function pairUp(expected: ExpectedCall[], calls: CallPart[]) {
  const pairs = new Map<CallPart, ExpectedCall>();
  const place = (wanted: ExpectedCall, tried: Set<CallPart>): boolean =>
    calls.some((call) => {
      if (tried.has(call) || !meets(wanted, call)) return false;
      const holder = pairs.get(call);
      if (holder && !place(holder, tried.add(call))) return false;
      pairs.set(call, wanted);
      return true;
    });
  const requiredFirst = expected.toSorted(
    (a, b) => Number(a.optional ?? 0) - Number(b.optional ?? 0),
  );
  for (const wanted of requiredFirst) place(wanted, new Set());
  return pairs;
}
