import { useCallback, useEffect, useState } from 'react';

/** Whether a message is drawn in full: once it has been `wanted`, or has come near the screen. */
export function useDrawn(wanted: boolean) {
  const [drawn, setDrawn] = useState(
    () => wanted || !('ContentVisibilityAutoStateChangeEvent' in window),
  );
  if (wanted && !drawn) setDrawn(true);
  const ref = useCallback((message: HTMLElement | null) => {
    message?.addEventListener('contentvisibilityautostatechange', (event) => {
      if (!(event as ContentVisibilityAutoStateChangeEvent).skipped) setDrawn(true);
    });
  }, []);
  return { ref, drawn };
}

/** Whether the reader has reached for the browser's Find or Select all. */
export function useWantsEverything(): boolean {
  const [wants, setWants] = useState(false);
  useEffect(() => {
    const onKey = ({ key, ctrlKey, metaKey, target }: KeyboardEvent) => {
      const selectsAll = key === 'a' && target === document.body;
      if (key === 'F3' || ((ctrlKey || metaKey) && (key === 'f' || selectsAll))) setWants(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  return wants;
}
