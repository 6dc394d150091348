import { useMessages } from '@/components/locale';
import { dataMessages } from '@/lib/core/i18n/messages/tool-views';
import type { ResultViewProps } from '../view-props';

interface Passages {
  passages: { number: number; page?: number; text: string }[];
}

export default function PassagesView({ output: { passages } }: ResultViewProps<Passages>) {
  const t = useMessages(dataMessages);
  if (passages.length === 0) return <p className="text-muted text-sm">{t.noPassages}</p>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div tabIndex={0} className="grid max-h-80 gap-4 overflow-auto">
      {passages.map(({ number, page, text }) => (
        <figure key={number} className="border-accent/40 border-l-2 pl-3">
          <figcaption className="font-medium text-accent text-xs leading-5">
            {page === undefined ? t.passage(number) : t.page(page)}
          </figcaption>
          <blockquote className="wrap-anywhere whitespace-pre-line text-sm text-soft leading-6">
            {text}
          </blockquote>
        </figure>
      ))}
    </div>
  );
}
