import { Download, Upload } from 'lucide-react';
import { useRef, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { download } from '@/lib/client/browser/download';
import { installKit, type Kit, readKit, writeKit } from '@/lib/client/presenter/kit-file';
import type { AppError } from '@/lib/core/errors/app-error';
import { presenterMessages } from '@/lib/core/i18n/messages/presenter';

/** Export, and an import that shows what it would replace before it does. */
export function KitTransfer({ kit, onInstalled }: { kit: Kit; onInstalled(kit: Kit): void }) {
  const t = useMessages(presenterMessages);
  const fileRef = useRef<HTMLInputElement>(null);
  const [offered, setOffered] = useState<Kit>();
  const [error, setError] = useState<AppError>();
  const attempt = (work: () => Promise<void>) => {
    setOffered(undefined);
    setError(undefined);
    work().catch(setError);
  };

  return (
    <section className="grid grid-cols-1 gap-2">
      <h3 className="font-medium">{t.kit}</h3>
      <p className="text-muted text-xs leading-5">{t.kitHint}</p>
      <div className="flex flex-wrap gap-2">
        <Button
          disabled={kit.prompts.length === 0}
          onClick={() =>
            attempt(async () => download('demo-kit.json', 'application/json', await writeKit(kit)))
          }
        >
          <Download />
          {t.exportKit}
        </Button>
        <Button onClick={() => fileRef.current?.click()}>
          <Upload />
          {t.importKit}
        </Button>
        <input
          ref={fileRef}
          type="file"
          accept=".json,application/json"
          hidden
          onChange={({ target }) => {
            const file = target.files?.[0];
            target.value = '';
            if (file) attempt(() => readKit(file).then(setOffered));
          }}
        />
      </div>
      <div
        ref={(notes) => void ((offered || error) && notes?.scrollIntoView({ block: 'nearest' }))}
      >
        {offered && (
          <div role="status" className="grid gap-2 rounded-xl bg-sunken p-3">
            <p className="text-soft leading-6">
              {t.offered(offered.prompts.length, offered.rehearsals.size)}
            </p>
            <div className="flex justify-end gap-2">
              <Button onClick={() => setOffered(undefined)}>{t.keepMine}</Button>
              <Button
                variant="primary"
                onClick={() => attempt(() => installKit(offered).then(() => onInstalled(offered)))}
              >
                {t.useKit}
              </Button>
            </div>
          </div>
        )}
        {error && <ProblemNote role="alert" problem={error.problem} />}
      </div>
    </section>
  );
}
