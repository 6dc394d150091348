import { useCallback, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { ReplyView } from '@/components/reply/reply-view';
import { useChat, useDeployment } from '@/components/use-chat';
import { findRehearsals } from '@/lib/client/presenter/find-rehearsals';
import { writePins } from '@/lib/client/presenter/pins';
import type { Rehearsal, Rehearsals } from '@/lib/client/presenter/rehearsal';
import { foldEvents } from '@/lib/core/reply/reduce-reply';

/** Without a recording, it takes the prompt's pin away. */
export type Pin = (prompt: string, rehearsal?: Rehearsal) => Promise<void>;

export function useRehearsals(prompts: string[]): { rehearsals: Rehearsals; pin: Pin } {
  const { demo } = useDeployment();
  const idle = useChat(({ busyIds }) => busyIds.length === 0);
  const [rehearsals, setRehearsals] = useState<Rehearsals>(new Map());
  const find = useCallback(
    () => findRehearsals(prompts, demo).then(setRehearsals, () => {}),
    [prompts, demo],
  );

  // Loads the recordings at once: after a reload in mid-turn, one may be needed before the turn ends.
  const [found, setFound] = useState(false);
  const mayLook = idle || !found;
  useEffect(() => {
    if (mayLook) void find().then(() => setFound(true));
  }, [find, mayLook]);

  // Drawn once, off the page, so that the views which they need are loaded before the network fails.
  useEffect(() => {
    const root = createRoot(document.createElement('div'));
    root.render(
      [...rehearsals].map(([prompt, { events }]) => (
        <ReplyView key={prompt} reply={foldEvents(events)} />
      )),
    );
    return () => queueMicrotask(() => root.unmount());
  }, [rehearsals]);

  return { rehearsals, pin: (prompt, rehearsal) => writePins([[prompt, rehearsal]]).then(find) };
}
