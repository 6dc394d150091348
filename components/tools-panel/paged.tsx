import { type ReactNode, useState } from 'react';
import { useMessages } from '@/components/locale';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';

const PAGE = 50;

/** Draws a list of any length a page at a time. */
export function Paged<Item>({ items, draw }: { items: Item[]; draw(item: Item): ReactNode }) {
  const t = useMessages(toolsPanelMessages);
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      {items.slice(0, shown).map(draw)}
      {items.length > shown && (
        <button
          type="button"
          onClick={() => setShown(shown + PAGE)}
          className="block min-h-11 w-full font-medium text-accent tabular-nums -outline-offset-2 transition-colors hover:bg-sunken"
        >
          {t.showMore(items.length - shown)}
        </button>
      )}
    </>
  );
}
