import { ResultTable } from '@/components/table/result-table';
import { useTables } from '@/components/table/use-tables';
import type { ResultViewProps } from '../view-props';

export default function ExtractedView(props: ResultViewProps<unknown, { title: string }>) {
  return (
    <div className="grid grid-cols-1 gap-2.5">
      {useTables(props).map(({ path, ...found }) => (
        <ResultTable key={path} {...found} title={path || props.input.title} />
      ))}
    </div>
  );
}
