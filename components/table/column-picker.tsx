import { Columns3 } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { WIDE_COLUMNS } from '@/lib/core/data/telling-columns';
import { tableMessages } from '@/lib/core/i18n/messages/table';
import type { useColumns } from './use-columns';

export function ColumnPicker({ order, hidden, hide }: ReturnType<typeof useColumns>) {
  const t = useMessages(tableMessages);
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  const count = order.length - hidden.length;
  const footer = (
    <>
      <Button onClick={() => hide(order.slice(WIDE_COLUMNS - 2))}>{t.mainColumns}</Button>
      <Button onClick={() => hide([])}>{t.allColumns}</Button>
      <Button variant="primary" onClick={close}>
        {t.done}
      </Button>
    </>
  );
  return (
    <>
      <Button
        variant="ghost"
        className="px-1.5! text-xs! tabular-nums [&_svg]:size-3.5!"
        onClick={() => setOpen(true)}
      >
        <Columns3 />
        {t.columns} {hidden.length > 0 && `${count}/${order.length}`}
      </Button>
      {isOpen && (
        <Dialog title={t.columns} onClose={close} footer={footer}>
          <p className="mb-2 text-muted text-sm">{t.columnsKept}</p>
          <div className="grid gap-x-6 sm:grid-cols-2">
            {order.map((name) => {
              const isShown = !hidden.includes(name);
              return (
                <label
                  key={name}
                  className="flex min-h-8 min-w-0 items-center gap-2 text-sm pointer-coarse:min-h-11"
                >
                  <input
                    type="checkbox"
                    checked={isShown}
                    disabled={isShown && count === 1}
                    onChange={() =>
                      hide(isShown ? [...hidden, name] : hidden.filter((one) => one !== name))
                    }
                  />
                  <span className="truncate">{name}</span>
                </label>
              );
            })}
          </div>
        </Dialog>
      )}
    </>
  );
}
