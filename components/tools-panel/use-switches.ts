import { useMemo } from 'react';
import { useChat, useDeployment } from '@/components/use-chat';
import { changeSettings } from '@/lib/client/conversations/history/edit-conversation';
import { currentSettings } from '@/lib/client/conversations/state/chat-store';
import { chosenModel } from '@/lib/core/protocol/deployment';
import { type Selection, switchTools } from './switch-tools';

export type Switches = ReturnType<typeof useSwitches>;

/** Which tools are off in the current conversation, and the way to change that. */
export function useSwitches() {
  const settings = useChat(currentSettings);
  const model = chosenModel(useDeployment(), settings);
  const disabled = useMemo(() => new Set(settings.disabledTools), [settings.disabledTools]);
  return {
    model,
    disabled,
    set(selections: Selection[], on: boolean) {
      changeSettings({ ...settings, disabledTools: switchTools(disabled, selections, on) });
    },
  };
}
