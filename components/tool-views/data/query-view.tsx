import { TriangleAlert } from 'lucide-react';
import { useMemo } from 'react';
import { useMessages } from '@/components/locale';
import { ResultTable } from '@/components/table/result-table';
import { useTables } from '@/components/table/use-tables';
import { QuietNote } from '@/components/ui/quiet-note';
import type { Grid } from '@/lib/core/data/table';
import { dataMessages } from '@/lib/core/i18n/messages/tool-views';
import type { ResultViewProps } from '../view-props';

export default function QueryView({ output, held }: ResultViewProps<Grid>) {
  const t = useMessages(dataMessages);
  const [found] = useTables({ output, held });
  // No rows are missing from it: it is what it was computed from that lacks some.
  const table = useMemo(() => found && { ...found.table, partial: undefined }, [found]);
  if (!found || !table) throw new Error('The result is no table');
  return (
    <div className="grid grid-cols-1 gap-2.5">
      <ResultTable {...found} table={table} />
      {output.incomplete && (
        <QuietNote Icon={TriangleAlert} warns>
          {t.incomplete}
        </QuietNote>
      )}
    </div>
  );
}
