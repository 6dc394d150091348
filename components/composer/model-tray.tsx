import { useEffect, useEffectEvent } from 'react';
import { useMessages } from '@/components/locale';
import { ModelChips } from '@/components/settings/model-chips';
import { useChat, useDeployment } from '@/components/use-chat';
import { MAX_COLUMNS } from '@/lib/client/compare/compare-answers';
import { chatStore, currentSettings } from '@/lib/client/conversations/state/chat-store';
import { readDraft, writeDraft } from '@/lib/client/storage/drafts';
import { compareMessages } from '@/lib/core/i18n/messages/compare';
import { chosenModel, type Deployment } from '@/lib/core/protocol/deployment';

const LAST_CHOICE = 'compared-models';

/** Those compared last time, or else the conversation's model and one that can match it. */
function suggest(deployment: Deployment): string[] {
  const { models } = deployment;
  const last = readDraft(LAST_CHOICE)
    .split('\n')
    .filter((id) => models.some((model) => model.id === id));
  if (last.length > 1) return last;
  const own = chosenModel(deployment, currentSettings(chatStore.getState()));
  const others = models.filter((model) => model !== own);
  const rival = others.find(({ supportsTools }) => supportsTools) ?? others[0];
  return rival ? [own.id, rival.id] : [own.id];
}

/** The models that the next question goes to. */
export default function ModelTray() {
  const t = useMessages(compareMessages);
  const deployment = useDeployment();
  const chosen = useChat(({ nextModels }) => nextModels) ?? [];

  const start = useEffectEvent(() => chatStore.setState({ nextModels: suggest(deployment) }));
  useEffect(() => {
    start();
    // Closing the tray clears its choice, so that a hidden choice can't send a question to other models.
    return () => chatStore.setState({ nextModels: undefined });
  }, []);

  const choose = (nextModels: string[]) => {
    chatStore.setState({ nextModels });
    writeDraft(LAST_CHOICE, nextModels.join('\n'));
  };

  return (
    <div className="w-full animate-rise border-b px-1 pt-2.5 pb-3">
      <p role="status" className="mb-2 text-muted text-xs leading-5">
        {t.chosen(chosen.length)}
      </p>
      <div className="max-h-[28dvh] overflow-y-auto">
        <ModelChips chosen={chosen} most={MAX_COLUMNS} onChange={choose} />
      </div>
    </div>
  );
}
