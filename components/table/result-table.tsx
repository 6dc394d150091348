import { use, useMemo } from 'react';
import { Notes } from '@/components/ui/notes';
import { ProblemNote } from '@/components/ui/problem-note';
import { useAsked } from '@/components/ui/use-asked';
import { attachError } from '@/lib/client/attachments/attach-error';
import { decodeTable } from '@/lib/client/table/in-worker';
import type { StoredObject } from '@/lib/core/protocol/held-data';
import type { NamedTable } from '@/lib/core/reply/name-tables';
import DataTable from './data-table';
import { ObjectSource } from './object-source';

/** A result's table. Its first rows show at once, and the rest as soon as the stored table has been read. */
export function ResultTable({
  stored,
  table: start,
  name,
  title,
  fullCount,
}: Omit<NamedTable, 'path'> & { title?: string }) {
  const load = use(ObjectSource);
  const { answer, problem } = useAsked(Boolean(stored && load), async () =>
    decodeTable(await (load as NonNullable<typeof load>)(stored as StoredObject)),
  );
  const table = useMemo(() => (answer ? { ...start, ...answer } : start), [start, answer]);
  return (
    <>
      <DataTable
        {...{ table, name, title, fullCount }}
        isResult
        lacksRows={Boolean(stored) && !answer}
      />
      {problem && (
        <ProblemNote
          problem={problem.code === 'data-gone' ? attachError('table-gone').problem : problem}
        />
      )}
      <Notes notes={start.notes ?? []} />
    </>
  );
}
