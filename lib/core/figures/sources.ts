import type { HeldData } from '@/lib/core/protocol/held-data';
import { type CallPart, callsOf, type Reply, textOf } from '@/lib/core/reply/reply';
import { type GivenValue, valuesInDescription, valuesInResult, valuesInText } from './given-values';
import { typedNumbers, typesRows } from './typed-numbers';

/** A message: the person's words, or a reply. */
export type Said = { id: string; text: string } | { id: string; reply: Reply };

/** A result, a file or the person's words. */
export interface Source {
  messageId: string;
  call?: CallPart;
  held?: HeldData;
  /** In rising order. */
  values: GivenValue[];
  /** What the model typed into this step or one that it was made from. */
  typed: Set<number>;
  /** The sources of the tables that it was made from. */
  from: Source[];
}

const read = new WeakMap<object, GivenValue[]>();
const inOrder = (values: GivenValue[]) => values.sort((a, b) => a.value - b.value);

function readOnce(key: object, find: () => GivenValue[]) {
  const values = read.get(key) ?? inOrder(find());
  read.set(key, values);
  return values;
}

/** The tables that a call's SQL read. Only a query's own result records them. */
function tablesRead({ held, input, spec }: CallPart): number[] {
  const { sql, table } = Object(input);
  if (held?.origin?.from) return held.origin.from;
  const named = spec?.isFromSource ? '' : `${sql ?? table ?? ''}`;
  return [...named.matchAll(/\bt(\d+)\b/gi)].map(([, number]) => Number(number));
}

/** All that the model had been given by the end of `branch`, oldest first. */
export function sourcesOf(branch: Said[]): Source[] {
  const sources: Source[] = [];
  const answered = new Set<number>();
  const byTable = new Map<number, Source>();
  function add(source: Omit<Source, 'typed' | 'from'> & Partial<Source>) {
    const whole = { typed: new Set<number>(), from: [], ...source };
    sources.push(whole);
    for (const number of source.held?.tables ?? []) byTable.set(number, whole);
  }

  for (const [at, said] of branch.entries()) {
    const messageId = said.id;
    if ('text' in said) {
      // A person who quotes the model's figure, as in asking for a check, doesn't vouch for it.
      add({ messageId, values: inOrder(valuesInText(said.text)), typed: new Set(answered) });
      continue;
    }
    for (const { value } of readOnce(said.reply, () => valuesInText(textOf(said.reply))))
      answered.add(Math.abs(value));
    for (const held of said.reply.files ?? []) {
      const values = readOnce(held, () => valuesInDescription(held.told, held));
      add({ messageId: branch[at - 1]?.id ?? messageId, held, values });
    }
    for (const call of callsOf(said.reply).filter(({ state }) => state === 'done')) {
      const from = [...new Set(tablesRead(call).flatMap((number) => byTable.get(number) ?? []))];
      const values = readOnce(call, () => valuesInResult(call));
      const own = typesRows(call)
        ? values.flatMap(({ kind, value }) => (kind === 'row-count' ? [] : Math.abs(value)))
        : [];
      const handedOn = from.flatMap((one) => [...one.typed]);
      const typed = new Set([...typedNumbers(call), ...own, ...handedOn]);
      add({ messageId, call, held: call.held, values, typed, from });
    }
  }
  return sources;
}

/** A source and all that it was made from, nearest first. */
export function stepsBack(source: Source): Source[] {
  const steps = new Set([source]);
  for (const step of steps) for (const earlier of step.from) steps.add(earlier);
  return [...steps];
}
