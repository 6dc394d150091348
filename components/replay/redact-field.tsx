import { Check, TriangleAlert } from 'lucide-react';
import { useId } from 'react';
import { useMessages } from '@/components/locale';
import { QuietNote } from '@/components/ui/quiet-note';
import { replayMessages } from '@/lib/core/i18n/messages/replay';

interface RedactFieldProps {
  text: string;
  /** How many of the values were found, and those that were not. */
  found: number;
  missing: string[];
  onChange(text: string): void;
}

/** What is typed counts at once, so no value can be left unconfirmed and be shared after all. */
export function RedactField({ text, found, missing, onChange }: RedactFieldProps) {
  const t = useMessages(replayMessages);
  const id = useId();
  return (
    <section className="grid grid-cols-1 gap-2">
      <label htmlFor={id} className="font-medium">
        {t.redact}
      </label>
      <textarea
        id={id}
        rows={Math.min(Math.max(text.split('\n').length, 2), 6)}
        value={text}
        placeholder={t.redactHint}
        spellCheck={false}
        autoComplete="off"
        onChange={({ target }) => onChange(target.value)}
        className="input block py-2 leading-6"
      />
      <div role="status" className="grid gap-1 empty:hidden">
        {found > 0 && <QuietNote Icon={Check}>{t.redacted(found)}</QuietNote>}
        {missing.length > 0 && (
          <QuietNote Icon={TriangleAlert} warns>
            {t.notFound(missing)}
          </QuietNote>
        )}
      </div>
    </section>
  );
}
