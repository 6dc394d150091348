import { Layers, TriangleAlert } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { ResultTable } from '@/components/table/result-table';
import { useTables } from '@/components/table/use-tables';
import { QuietNote } from '@/components/ui/quiet-note';
import { dataMessages } from '@/lib/core/i18n/messages/tool-views';
import type { ResultViewProps } from '../view-props';

interface Gathered {
  pages_read: number;
  /** Why it ended early, in the model's language. */
  stopped?: string;
}

export default function PagesView({ output, held }: ResultViewProps<Gathered>) {
  const t = useMessages(dataMessages);
  const { pages_read: pages, stopped } = output;
  return (
    <div className="grid grid-cols-1 gap-2.5">
      {useTables({ output, held }).map(({ path, ...found }) => (
        <ResultTable key={path} {...found} title={found.table.parent && path} />
      ))}
      {stopped ? (
        <QuietNote Icon={TriangleAlert} warns>
          {t.stoppedAfter(pages)} <span lang="en">{stopped}</span>
        </QuietNote>
      ) : (
        <QuietNote Icon={Layers}>{t.pagesRead(pages)}</QuietNote>
      )}
    </div>
  );
}
