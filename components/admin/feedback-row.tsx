import { Download } from 'lucide-react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { download } from '@/lib/client/browser/download';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import type { FeedbackEntry } from '@/lib/core/protocol/admin';
import { FoldRow } from './fold-row';
import { When, Who } from './who-and-when';

export function FeedbackRow({ entry }: { entry: FeedbackEntry }) {
  const t = useMessages(adminMessages);
  const { id, comment, draft, time } = entry;
  const summary = (
    <span className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 md:grid-cols-[minmax(0,1fr)_13rem_9.5rem]">
      <span className="wrap-anywhere line-clamp-2 font-medium max-md:col-span-2">{comment}</span>
      <span className="truncate text-soft">
        <Who {...entry} />
      </span>
      <When time={time} />
    </span>
  );
  return (
    <FoldRow summary={summary}>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-xl border bg-surface p-3 font-mono text-xs leading-5">
        {draft}
      </pre>
      <div className="flex justify-end gap-2">
        <CopyButton getText={() => draft} />
        <Button onClick={() => download(`draft-case-${id}.yaml`, 'application/yaml', draft)}>
          <Download />
          {t.download}
        </Button>
      </div>
    </FoldRow>
  );
}
