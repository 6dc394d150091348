import { createContext, use, useCallback, useMemo, useSyncExternalStore } from 'react';
import { useStore } from 'zustand';
import type { SendContext } from '@/lib/client/conversations/sending/write-request';
import { branchThrough } from '@/lib/client/conversations/state/branches';
import {
  type ChatState,
  chatStore,
  currentThread,
} from '@/lib/client/conversations/state/chat-store';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import type { Deployment } from '@/lib/core/protocol/deployment';
import type { Reply } from '@/lib/core/reply/reply';
import { useLocale } from './locale';

export const DeploymentContext = createContext<Deployment>({
  demo: false,
  inspector: false,
  syncsHistory: false,
  maxRequestBytes: 0,
  models: [],
  starters: [],
});

export function useDeployment(): Deployment {
  return use(DeploymentContext);
}

export function useSendContext(): SendContext {
  const deployment = useDeployment();
  const locale = useLocale();
  return useMemo(() => ({ deployment, locale }), [deployment, locale]);
}

export function useChat<T>(select: (state: ChatState) => T): T {
  return useStore(chatStore, select);
}

const subscribeToNothing = () => () => {};

/** Re-renders only when the selected value changes, not on every token. */
export function useReply<T>(live: LiveReply | undefined, select: (reply: Reply) => T) {
  const read = () => live && select(live.getReply());
  return useSyncExternalStore(live?.subscribe ?? subscribeToNothing, read, read);
}

/** As `useReply`, for several at once. `replies` must keep its identity between renders. */
export function useReplies<T>(replies: LiveReply[], select: (replies: Reply[]) => T) {
  const subscribe = useCallback(
    (listener: () => void) => {
      const ends = replies.map((one) => one.subscribe(listener));
      return () => {
        for (const end of ends) end();
      };
    },
    [replies],
  );
  const read = () => select(replies.map((one) => one.getReply()));
  return useSyncExternalStore(subscribe, read, read);
}

/** The messages on screen, and the last of them if it is a reply. */
export function useBranch() {
  const thread = useChat(currentThread);
  const branch = useMemo(
    () => (thread ? branchThrough(thread.messages, thread.conversation.branchId) : []),
    [thread],
  );
  const last = branch.at(-1)?.message;
  return { thread, branch, lastReply: last?.role === 'assistant' ? last : undefined };
}
