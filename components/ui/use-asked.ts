import { useEffect, useEffectEvent, useState } from 'react';
import type { AppError, Problem } from '@/lib/core/errors/app-error';

/** Asks once `wanted` is true, and gives up when the component goes. */
export function useAsked<Answer>(wanted: boolean, ask: (signal: AbortSignal) => Promise<Answer>) {
  const [outcome, setOutcome] = useState<{ answer?: Answer; problem?: Problem }>({});
  const start = useEffectEvent(ask);
  useEffect(() => {
    if (!wanted) return;
    const asking = new AbortController();
    start(asking.signal).then(
      (answer) => setOutcome({ answer }),
      ({ problem }: AppError) => asking.signal.aborted || setOutcome({ problem }),
    );
    return () => asking.abort();
  }, [wanted]);
  return outcome;
}
