import { useEffect, useMemo, useState } from 'react';
import { useReplies } from '@/components/use-chat';
import type { Thread } from '@/lib/client/conversations/state/thread';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { loadObject } from '@/lib/client/reply/stored-objects';
import { type Run, readRun } from '@/lib/client/report/read-run';
import { showRun } from '@/lib/client/report/show-run';
import { editionsOf } from '@/lib/client/report/stored-report';
import { decodeTable } from '@/lib/client/table/in-worker';
import type { Table } from '@/lib/core/data/table';
import type { AppError, Problem } from '@/lib/core/errors/app-error';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import type { Report } from '@/lib/core/report/report';

/** Reads each of a conversation's stored tables once. */
export function useTableLoader(conversationId: string) {
  return useMemo(() => {
    const read = new Map<string, Promise<Table>>();
    return (object: StoredObject) => {
      const table = read.get(object.key) ?? loadObject(conversationId, object).then(decodeTable);
      read.set(object.key, table);
      table.catch(() => read.delete(object.key));
      return table;
    };
  }, [conversationId]);
}

interface Runs {
  latest?: Run;
  /** The last two that had no problem, the newer first. */
  good: Run[];
  problem?: Problem;
}

/** A report's finished runs, each under its present title and text. Undefined until they are read. */
export function useRuns(thread: Thread, report: Report | undefined) {
  const load = useTableLoader(thread.conversation.id);
  const stored = useMemo(() => {
    const editions = new Map(editionsOf(thread).map((edition) => [edition.id, edition]));
    return thread.messages.flatMap((live) => {
      const edition = editions.get(live.parentId ?? '');
      return live.role === 'assistant' && edition ? { live, edition } : [];
    });
  }, [thread]);
  const lives = useMemo(() => stored.map(({ live }) => live), [stored]);
  const isRunning = (live: LiveReply) => live.getReply().status === 'streaming';
  const ended = useReplies(lives, () =>
    lives
      .filter((live) => !isRunning(live))
      .map(({ id }) => id)
      .join(),
  );

  const [runs, setRuns] = useState<Runs>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a run that has ended never changes.
  useEffect(() => {
    if (!report) return;
    let isCurrent = true;
    async function read(report: Report) {
      const found: Runs = { good: [] };
      for (const { live, edition } of stored.toReversed()) {
        if (isRunning(live) || found.good.length === 2) continue;
        const { values } = edition.report;
        const run = await readRun(
          { id: live.id, time: edition.createdAt, report, values, reply: live.getReply() },
          load,
        );
        found.latest ??= run;
        if (showRun(run, 'en').problems.length === 0) found.good.push(run);
      }
      return found;
    }
    void read(report)
      .catch(({ problem }: AppError) => ({ good: [], problem }))
      .then((found) => isCurrent && setRuns(found));
    return () => {
      isCurrent = false;
    };
  }, [ended, report, load]);

  return { runs, running: lives.findLast(isRunning) };
}
