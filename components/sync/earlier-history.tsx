import { FolderInput } from 'lucide-react';
import { useActionState, useEffect, useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { useDeployment } from '@/components/use-chat';
import { bringInEarlierHistory, countEarlierHistory } from '@/lib/client/sync/earlier-history';
import { syncError } from '@/lib/core/errors/sync';
import { syncMessages } from '@/lib/core/i18n/messages/sync';

/** Offers what the browser kept before sign-in. Nothing moves until the person says so. */
export function EarlierHistory() {
  const t = useMessages(syncMessages);
  const { syncsHistory } = useDeployment();
  const [count, setCount] = useState(0);
  const [asking, setAsking] = useState(false);
  useEffect(() => {
    countEarlierHistory().then(setCount, () => {});
  }, []);
  const [problem, bringIn, moving] = useActionState(
    () =>
      bringInEarlierHistory().then(
        () => void setCount(0),
        () => syncError('sync-not-stored').problem,
      ),
    undefined,
  );
  if (count === 0) return null;

  const close = () => setAsking(false);
  const footer = (
    <form action={bringIn} className="contents">
      <Button onClick={close}>{t.notNow}</Button>
      <Button type="submit" variant="primary" disabled={moving}>
        {moving ? t.moving : t.bringIn}
      </Button>
    </form>
  );
  return (
    <>
      <Button
        variant="ghost"
        onClick={() => setAsking(true)}
        className="w-full justify-start gap-2.5 px-2.5! text-accent! text-xs!"
      >
        <FolderInput />
        {t.offer(count)}
      </Button>
      {asking && (
        <Dialog title={t.earlierTitle} onClose={close} footer={footer}>
          <p className="text-sm text-soft leading-6">
            {t.earlierHint(count)}
            {syncsHistory && t.thenSynced}
          </p>
          {problem && <ProblemNote role="alert" problem={problem} className="mt-4" />}
        </Dialog>
      )}
    </>
  );
}
