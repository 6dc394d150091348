import { Columns2 } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { ModelChips } from '@/components/settings/model-chips';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { useChat, useSendContext } from '@/components/use-chat';
import { MAX_COLUMNS, modelOf, rerun } from '@/lib/client/compare/compare-answers';
import { columnsOf, showComparison } from '@/lib/client/conversations/state/comparisons';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import { compareMessages } from '@/lib/core/i18n/messages/compare';

/** Under an answer: rerun it on other models, or look again at those that it was compared with. */
export default function RerunButton({ live }: { live: LiveReply }) {
  const t = useMessages(compareMessages);
  const context = useSendContext();
  const { conversationId } = live.record;
  const count = useChat(
    ({ threads }) => columnsOf(threads.get(conversationId)?.messages, live.id).length,
  );
  const [chosen, setChosen] = useState<string[]>();
  const close = () => setChosen(undefined);
  const others = context.deployment.models.filter(({ id }) => id !== modelOf(live));
  const most = Math.min(MAX_COLUMNS - 1, others.length);

  const run = chosen && (
    <Button
      variant="primary"
      disabled={chosen.length === 0}
      onClick={() => {
        close();
        rerun(live, chosen, context);
      }}
    >
      {t.run}
    </Button>
  );
  return (
    <>
      <IconButton
        label={t.rerun}
        onClick={() => setChosen(others.length === 1 ? others.map(({ id }) => id) : [])}
      >
        <Columns2 />
      </IconButton>
      {count > 1 && (
        <Button
          variant="ghost"
          onClick={() => showComparison(conversationId, live.id)}
          className="order-last px-2! text-accent! text-xs!"
        >
          {t.reopen(count)}
        </Button>
      )}
      {chosen && (
        <Dialog title={t.rerun} onClose={close} footer={run}>
          <p className="mb-3 text-sm text-soft">{t.rerunHint(most)}</p>
          <ModelChips chosen={chosen} most={most} without={modelOf(live)} onChange={setChosen} />
        </Dialog>
      )}
    </>
  );
}
