import { Info } from 'lucide-react';
import { useLocale } from '@/components/locale';
import type { Localized } from '@/lib/core/i18n/locale';

export function Notes({ notes }: { notes: Localized[] }) {
  const locale = useLocale();
  return notes.map((note) => (
    <p
      key={note.en}
      className="wrap-anywhere flex gap-2 rounded-xl bg-warn/8 px-3 py-2 text-sm text-warn leading-5"
    >
      <Info className="mt-0.5 size-4 shrink-0" />
      {note[locale]}
    </p>
  ));
}
