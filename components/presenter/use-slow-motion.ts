import { useEffect, useState, useSyncExternalStore } from 'react';
import { SlowMotion } from '@/lib/client/presenter/slow-motion';
import type { LiveReply } from '@/lib/client/reply/live-reply';
import type { Reply } from '@/lib/core/reply/reply';

/** Holds back only what is shown. The turn, and what is stored, don't wait. */
export function useSlowMotion(live: LiveReply, on: boolean): Reply {
  const actual = useSyncExternalStore(live.subscribe, live.getReply);
  const [held, setHeld] = useState<Reply>();

  useEffect(() => {
    if (!on) return;
    const motion = new SlowMotion(live.record.events);
    let timer: ReturnType<typeof setTimeout> | undefined;

    function advance() {
      const pauseMs = motion.advance(live.record.events);
      timer = pauseMs > 0 ? setTimeout(advance, pauseMs) : undefined;
      setHeld(motion.shown);
    }

    advance();
    const unsubscribe = live.subscribe(() => timer ?? advance());
    return () => {
      unsubscribe();
      clearTimeout(timer);
      setHeld(undefined);
    };
  }, [live, on]);

  return held && actual.status !== 'stopped' ? held : actual;
}
