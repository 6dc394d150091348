import { ChevronUp, CloudCheck, CloudOff, RefreshCw, X } from 'lucide-react';
import { useStore } from 'zustand';
import { useLocale, useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { syncStatus } from '@/lib/client/sync/sync-status';
import type { Problem } from '@/lib/core/errors/app-error';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import { syncMessages } from '@/lib/core/i18n/messages/sync';

const ROW = 'flex h-8 items-center gap-2.5 px-2.5 text-xs *:[svg]:size-4 *:[svg]:shrink-0';

export default function SyncStatus() {
  const t = useMessages(syncMessages);
  const { waiting, problem, kept } = useStore(syncStatus);
  const syncing = waiting && waiting > 1 ? t.syncingMany(waiting) : t.syncing;
  return (
    <>
      <div aria-live="polite">
        {kept.length > 0 && <KeptNotice titles={kept} />}
        {problem && <Failure problem={problem} waiting={waiting} />}
      </div>
      {!problem && (
        <p data-sync={waiting === 0 ? 'synced' : 'syncing'} className={`${ROW} text-muted`}>
          {waiting === 0 ? <CloudCheck /> : <RefreshCw />}
          {waiting === 0 ? t.synced : syncing}
        </p>
      )}
    </>
  );
}

function Failure({ problem, waiting }: { problem: Problem; waiting?: number }) {
  const t = useMessages(syncMessages);
  const locale = useLocale();
  return (
    <details data-sync="failed" className="group">
      <summary
        className={`${ROW} pointer-coarse:h-11 cursor-pointer rounded-lg text-warn hover:bg-fill`}
      >
        <CloudOff />
        <span className="flex-1">{waiting ? t.waiting(waiting) : t.notSyncing}</span>
        <ChevronUp className="text-muted group-open:rotate-180" />
      </summary>
      <div className="wrap-anywhere grid gap-1 px-2.5 pb-1.5 text-soft text-xs leading-5">
        <p>
          {problem.message[locale]} {problem.next[locale]}
        </p>
        <p className="text-muted">{t.keptHere}</p>
      </div>
    </details>
  );
}

function KeptNotice({ titles }: { titles: string[] }) {
  const t = useMessages(syncMessages);
  const { close } = useMessages(commonMessages);
  return (
    <div className="mb-1.5 flex animate-rise items-center rounded-xl border bg-surface py-1.5 pr-1 pl-3 shadow-card">
      <p className="min-w-0 flex-1 text-xs leading-5">
        {t.kept}
        <span className="line-clamp-3 wrap-anywhere text-muted">{titles.join(' · ')}</span>
      </p>
      <IconButton label={close} onClick={() => syncStatus.setState({ kept: [] })}>
        <X />
      </IconButton>
    </div>
  );
}
