'use client';

import { lazy, useEffect, useState } from 'react';
import { HistoryPanel } from '@/components/sidebar/history-panel';
import { UndoToast } from '@/components/sidebar/undo-toast';
import { OnDemand } from '@/components/ui/on-demand';
import { DeploymentContext } from '@/components/use-chat';
import { startStore } from '@/lib/client/conversations/history/start-store';
import type { Deployment } from '@/lib/core/protocol/deployment';
import { ConversationView } from './conversation-view';
import { InspectorSlot } from './inspector-slot';
import { TopBar } from './top-bar';
import { useKeyboardHeight } from './use-keyboard-height';
import { useShortcuts } from './use-shortcuts';

const Presenter = lazy(() => import('@/components/presenter/presenter'));

interface ChatAppProps {
  deployment: Deployment;
  /** The address is `/`, so the server can already render the empty chat. */
  startsNew: boolean;
}

export function ChatApp({ deployment, startsNew }: ChatAppProps) {
  const [panel, setPanel] = useState({ docked: true, drawer: false });
  const showHistory = (show: boolean) =>
    setPanel({ ...panel, [matchMedia('(width >= 48rem)').matches ? 'docked' : 'drawer']: show });

  const [presenting, setPresenting] = useState(false);
  const stopPresenting = () => setPresenting(false);

  useEffect(startStore, []);
  useShortcuts(() => showHistory(true));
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
            <HistoryPanel {...panel} onHide={() => showHistory(false)} />
            <div className="relative flex min-w-0 flex-1 flex-col">
              <TopBar
                historyDocked={panel.docked}
                onShowHistory={() => showHistory(true)}
                onPresent={() => setPresenting(true)}
              />
              <ConversationView startsNew={startsNew} />
              {!panel.drawer && <UndoToast />}
            </div>
            <InspectorSlot />
          </>
        )}
      </div>
    </DeploymentContext>
  );
}
