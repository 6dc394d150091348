import { lazy } from 'react';
import { OnDemand } from '@/components/ui/on-demand';
import { useChat } from '@/components/use-chat';
import { chatStore, currentThread } from '@/lib/client/conversations/state/chat-store';

const Inspector = lazy(() => import('@/components/inspector/inspector'));

const close = () => chatStore.setState({ inspectedId: undefined });

export function InspectorSlot() {
  const inspected = useChat((state) =>
    state.inspectedId
      ? currentThread(state)?.messages.find(({ id }) => id === state.inspectedId)
      : undefined,
  );
  return (
    inspected?.role === 'assistant' && (
      <OnDemand onClose={close}>
        <Inspector key={inspected.id} live={inspected} onClose={close} />
      </OnDemand>
    )
  );
}
