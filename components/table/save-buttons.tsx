import { Download, LoaderCircle } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { saveTable, type TableFormat } from '@/lib/client/table/save-table';
import type { Table } from '@/lib/core/data/table';
import { tableMessages } from '@/lib/core/i18n/messages/table';

export function SaveButtons({ name, getTable }: { name: string; getTable(): Table }) {
  const t = useMessages(tableMessages);
  const [state, setState] = useState<TableFormat | 'failed'>();
  // The offline player has no workbook writer.
  const formats: TableFormat[] = location.protocol === 'file:' ? ['CSV'] : ['CSV', 'xlsx'];

  function save(format: TableFormat) {
    if (state === format) return;
    setState(format);
    saveTable(getTable(), name, format).then(
      () => setState(undefined),
      () => setState('failed'),
    );
  }

  return (
    <>
      <div className="flex">
        {formats.map((format) => (
          <Button
            key={format}
            variant="ghost"
            aria-label={t.download(format)}
            className="px-1.5! text-xs! uppercase [&_svg]:size-3.5!"
            onClick={() => save(format)}
          >
            {state === format ? <LoaderCircle className="animate-spin" /> : <Download />}
            {format}
          </Button>
        ))}
      </div>
      {state === 'failed' && (
        <p role="alert" className="order-last w-full pb-1 text-bad text-xs">
          {t.cannotSave}
        </p>
      )}
    </>
  );
}
