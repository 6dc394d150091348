import { useEffect, useState } from 'react';

/** Timers stand still while a device sleeps, so a long wait is checked on the way. */
const LONGEST_WAIT_MS = 30_000;

/** The time, read again whenever the moment that `nextChange` names for it has come. */
export function useNow(nextChange: (now: number) => number | undefined): number {
  const [now, setNow] = useState(Date.now);
  const due = nextChange(now);

  useEffect(() => {
    if (due === undefined) return;
    let timer: ReturnType<typeof setTimeout>;
    const check = () => {
      clearTimeout(timer);
      const left = due - Date.now();
      if (left <= 0) setNow(Date.now());
      else timer = setTimeout(check, Math.min(left, LONGEST_WAIT_MS));
    };
    check();
    addEventListener('visibilitychange', check);
    return () => {
      clearTimeout(timer);
      removeEventListener('visibilitychange', check);
    };
  }, [due]);
  return now;
}
