import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { ReplyView } from '@/components/reply/reply-view';
import { useChat, useDeployment } from '@/components/use-chat';
import { findRehearsals } from '@/lib/client/presenter/find-rehearsals';
import type { Recording } from '@/lib/client/replay/recording';
import { foldEvents } from '@/lib/core/reply/reduce-reply';

export function useRehearsals(prompts: string[]): Map<string, Recording> {
  const { demo } = useDeployment();
  const idle = useChat(({ busyIds }) => busyIds.length === 0);
  const [rehearsals, setRehearsals] = useState(new Map<string, Recording>());

  useEffect(() => {
    if (idle) findRehearsals(prompts, demo).then(setRehearsals, () => {});
  }, [prompts, demo, idle]);

  // Drawn once, off the page, so that the views which they need are loaded before the network fails.
  useEffect(() => {
    const root = createRoot(document.createElement('div'));
    const turns = [...rehearsals.values()].flatMap((recording) => recording.turns);
    root.render(
      turns.map(({ question, events }) => <ReplyView key={question} reply={foldEvents(events)} />),
    );
    return () => queueMicrotask(() => root.unmount());
  }, [rehearsals]);

  return rehearsals;
}
