'use client';

import { lazy, useEffect, useRef, useState } from 'react';
import { useAccount } from '@/components/account/use-account';
import { HistoryPanel } from '@/components/sidebar/history-panel';
import { useSync } from '@/components/sync/use-sync';
import { OnDemand } from '@/components/ui/on-demand';
import { DeploymentContext, useChat } from '@/components/use-chat';
import { startStore } from '@/lib/client/conversations/history/start-store';
import { chatStore, currentThread } from '@/lib/client/conversations/state/chat-store';
import { readTalkPosition } from '@/lib/client/presenter/talk-position';
import type { Deployment } from '@/lib/core/protocol/deployment';
import { ConversationView } from './conversation-view';
import { TopBar } from './top-bar';
import { useShortcuts } from './use-shortcuts';

const Presenter = lazy(() => import('@/components/presenter/presenter'));

interface ChatAppProps {
  deployment: Deployment;
  /** The address is `/`, so the server can already render the empty chat. */
  startsNew: boolean;
}

export function ChatApp({ deployment, startsNew }: ChatAppProps) {
  useAccount(deployment.user?.visitor);
  const [panel, setPanel] = useState({ docked: true, drawer: false });
  const showHistory = () =>
    setPanel({ ...panel, [matchMedia('(width >= 48rem)').matches ? 'docked' : 'drawer']: true });
  // Whichever is showing, as the screen may have turned since it opened.
  const hideHistory = () => setPanel({ ...panel, [panel.drawer ? 'drawer' : 'docked']: false });

  const [presenting, setPresenting] = useState(false);
  const stopPresenting = () => setPresenting(false);

  useSync(deployment.syncsHistory);
  useEffect(startStore, []);
  useEffect(() => setPresenting(readTalkPosition() !== undefined), []);
  useShortcuts(showHistory);
  const frameRef = useKeyboardHeight();

  return (
    <DeploymentContext value={deployment}>
      <div ref={frameRef} className="fixed inset-x-0 top-0 flex h-dvh overflow-hidden">
        {presenting ? (
          <OnDemand onClose={stopPresenting}>
            <Presenter onExit={stopPresenting} />
          </OnDemand>
        ) : (
          <>
            <HistoryPanel {...panel} onHide={hideHistory} />
            <div className="relative flex min-w-0 flex-1 flex-col">
              <TopBar
                historyDocked={panel.docked}
                onShowHistory={showHistory}
                onPresent={() => setPresenting(true)}
              />
              <ConversationView startsNew={startsNew} />
            </div>
            <InspectorSlot />
          </>
        )}
      </div>
    </DeploymentContext>
  );
}

const Inspector = lazy(() => import('@/components/inspector/inspector'));

const close = () => chatStore.setState({ inspectedId: undefined });

function InspectorSlot() {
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

/** iOS lays its keyboard over the page instead of resizing it, so the frame follows what is visible. */
function useKeyboardHeight() {
  const frameRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const viewport = window.visualViewport;
    const style = frameRef.current?.style;
    if (!viewport || !style) return;
    const fit = () => {
      const covered = viewport.scale === 1 && viewport.height < innerHeight - 1;
      style.height = covered ? `${viewport.height}px` : '';
      style.top = covered ? `${viewport.offsetTop}px` : '';
    };
    viewport.addEventListener('resize', fit);
    viewport.addEventListener('scroll', fit);
    return () => {
      viewport.removeEventListener('resize', fit);
      viewport.removeEventListener('scroll', fit);
    };
  }, []);
  return frameRef;
}
