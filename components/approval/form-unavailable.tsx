import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { commonMessages } from '@/lib/core/i18n/messages/common';

/** In place of a form whose code couldn't be fetched. The approval is still waiting after a reload. */
export function FormUnavailable() {
  const t = useMessages(commonMessages);
  return (
    <div role="alert" className="flex flex-wrap items-center gap-3 border-t px-4 py-3">
      <p className="flex-1 basis-56 text-sm text-soft leading-6">{t.cannotOpenHint}</p>
      <Button onClick={() => location.reload()}>{t.reload}</Button>
    </div>
  );
}
