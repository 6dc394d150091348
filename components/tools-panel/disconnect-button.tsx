import { Unplug } from 'lucide-react';
import { startTransition, useActionState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { fetchOwn } from '@/lib/client/account/account';
import { accountMessages } from '@/lib/core/i18n/messages/account';

/** It goes once the panel has heard that the account is disconnected, and otherwise can be pressed again. */
export function DisconnectButton({ source }: { source: string }) {
  const t = useMessages(accountMessages);
  const [isDone, submit, pending] = useActionState(
    () =>
      fetchOwn(`/api/auth/connect?${new URLSearchParams({ source })}`, { method: 'DELETE' }).then(
        ({ ok }) => ok,
        () => false,
      ),
    false,
  );
  return (
    <div className="px-2 py-1.5">
      <Button variant="ghost" disabled={pending || isDone} onClick={() => startTransition(submit)}>
        <Unplug />
        {t.disconnect}
      </Button>
    </div>
  );
}
