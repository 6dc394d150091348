import { LogOut, ShieldCheck } from 'lucide-react';
import { useActionState, useState } from 'react';
import { useMessages } from '@/components/locale';
import { EarlierHistory } from '@/components/sync/earlier-history';
import { SyncSlot } from '@/components/sync/sync-slot';
import { Button, IconButton, LinkButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { useDeployment } from '@/components/use-chat';
import { releaseBrowser } from '@/lib/client/account/share-browser';
import { refusalOf } from '@/lib/client/reply/read-events';
import { messageError } from '@/lib/core/errors/message';
import { accountMessages } from '@/lib/core/i18n/messages/account';
import { commonMessages } from '@/lib/core/i18n/messages/common';
import type { Account } from '@/lib/core/protocol/user';

const loadLeaving = () => import('@/lib/client/sync/leave-browser');

async function signOut(syncsHistory: boolean) {
  const init = { method: 'POST', signal: AbortSignal.timeout(30_000) };
  const response = await fetch('/api/auth/sign-out', init).catch(() => {});
  if (!response) return messageError('connection-lost').problem;
  if (!response.ok) return (await refusalOf(response)).problem;
  if (syncsHistory)
    await loadLeaving()
      .then(({ eraseSynced }) => eraseSynced())
      .catch(() => {});
  releaseBrowser();
}

export default function AccountRow({ account: { name, email, admin } }: { account: Account }) {
  const t = useMessages(accountMessages);
  const { cancel } = useMessages(commonMessages);
  const { syncsHistory } = useDeployment();
  const [unsynced, setUnsynced] = useState(0);
  const [problem, submit, pending] = useActionState(async () => {
    const mustAsk = syncsHistory && unsynced === 0;
    const left = mustAsk
      ? await loadLeaving()
          .then((leaving) => leaving.syncBeforeLeaving())
          .catch(() => 0)
      : 0;
    setUnsynced(left);
    return left === 0 ? signOut(syncsHistory) : undefined;
  }, undefined);
  const stay = () => setUnsynced(0);
  const footer = (
    <form action={submit} className="contents">
      <Button onClick={stay}>{cancel}</Button>
      <Button type="submit" variant="primary" disabled={pending}>
        {t.signOutAnyway}
      </Button>
    </form>
  );
  const [initial] = name ?? email;
  return (
    <>
      <div className="px-2.5 not-empty:pt-1.5">
        <EarlierHistory />
      </div>
      <SyncSlot />
      {unsynced > 0 && (
        <Dialog title={t.signOut} onClose={stay} footer={footer}>
          <p className="text-sm text-soft leading-6">{t.unsynced(unsynced)}</p>
        </Dialog>
      )}
      <form action={submit} aria-label={t.account}>
        <div className="flex h-14 items-center gap-2.5 pr-2.5 pl-3.5">
          <span
            aria-hidden
            className="grid size-8 shrink-0 place-items-center rounded-full bg-accent/12 font-semibold text-accent text-sm uppercase"
          >
            {initial}
          </span>
          <p title={email} className="min-w-0 flex-1 *:block *:truncate">
            <span className="font-medium text-sm leading-5">{name ?? email}</span>
            {name && <span className="text-muted text-xs leading-4">{email}</span>}
          </p>
          {admin && (
            <LinkButton
              href="/admin"
              variant="ghost"
              aria-label={t.admin}
              title={t.admin}
              className="-mr-2 w-8 px-0!"
            >
              <ShieldCheck />
            </LinkButton>
          )}
          <IconButton type="submit" label={t.signOut} disabled={pending}>
            <LogOut />
          </IconButton>
        </div>
        {problem && <ProblemNote role="alert" problem={problem} className="px-3.5 pb-3" />}
      </form>
    </>
  );
}
