import { useEffect, useState, useSyncExternalStore } from 'react';
import type { LiveReply } from '@/lib/conversations/live-reply';
import { expandLog } from '@/lib/stream/expand-log';
import { reduceReply } from '@/lib/stream/reduce-reply';
import type { Reply } from '@/lib/stream/reply';
import type { TurnEvent } from '@/lib/stream/turn-event';

const FRAGMENT_MS = 400;
/** Long arguments go faster, so that they are never much more than this behind. */
const MOST_BEHIND_MS = 6000;
const LONGEST_OTHER_GAP_MS = 300;

function pauseAfter([event, ...ahead]: TurnEvent[]): number {
  if (event?.type === 'tool-input-start' || event?.type === 'tool-input-delta') {
    const fragments = ahead.filter(({ type }) => type === 'tool-input-delta').length;
    return Math.min(FRAGMENT_MS, MOST_BEHIND_MS / (fragments + 1));
  }
  return event && ahead[0] ? Math.min(ahead[0].at - event.at, LONGEST_OTHER_GAP_MS) : 0;
}

/** Holds back what is shown, a real fragment at a time. The turn, and what is stored, don't wait. */
export function useSlowMotion(live: LiveReply, on: boolean): Reply {
  const actual = useSyncExternalStore(live.subscribe, live.getReply);
  const [held, setHeld] = useState<Reply>();

  useEffect(() => {
    if (!on) return;
    let shown = live.getReply();
    let taken = expandLog(live.record.events).length;
    let timer: ReturnType<typeof setTimeout> | undefined;

    function advance() {
      timer = undefined;
      const waiting = expandLog(live.record.events).slice(taken);
      if (waiting.length === 0) shown = live.getReply();
      while (waiting[0] && !timer) {
        const pause = pauseAfter(waiting);
        shown = reduceReply(shown, waiting[0]);
        waiting.shift();
        taken++;
        if (pause > 0) timer = setTimeout(advance, pause);
      }
      setHeld(shown);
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
