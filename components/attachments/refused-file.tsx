import { CircleAlert, X } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import { Button, IconButton } from '@/components/ui/button';
import type { Problem } from '@/lib/core/errors/app-error';
import { attachmentMessages } from '@/lib/core/i18n/messages/attachments';

/** The fault is the file's own, so trying again would change nothing. */
const FINAL = /^attachment-(?!image-unseen|one-too-many|reader-failed)/;

interface RefusedFileProps {
  name: string;
  problem: Problem;
  onRetry(): void;
  onRemove(): void;
}

export function RefusedFile({ name, problem, onRetry, onRemove }: RefusedFileProps) {
  const t = useMessages(attachmentMessages);
  const locale = useLocale();
  return (
    <li
      data-problem={problem.code}
      className="col-span-full flex animate-rise items-start gap-1 rounded-xl bg-bad/6 p-1.5 pl-3"
    >
      <CircleAlert className="mt-2 mr-1.5 size-4 shrink-0 text-bad" />
      <div role="alert" className="wrap-anywhere min-w-0 flex-1 py-1.5 text-sm leading-5">
        <p className="font-medium">{t.notAttached(name)}</p>
        <p className="flex flex-wrap gap-x-1 text-soft">
          <span>{problem.message[locale]}</span>
          <span>{problem.next[locale]}</span>
        </p>
      </div>
      {!FINAL.test(problem.code) && <Button onClick={onRetry}>{t.retry}</Button>}
      <IconButton label={t.remove(name)} onClick={onRemove}>
        <X />
      </IconButton>
    </li>
  );
}
