import { useCallback, useState } from 'react';

/**
 * Whether the browser has drawn a message yet, which it does as one nears the screen. Until then
 * the message has its text but no buttons, which are a third of a long conversation's elements.
 */
export function useDrawn(already: boolean) {
  const [drawn, setDrawn] = useState(
    () => already || !('ContentVisibilityAutoStateChangeEvent' in window),
  );
  const ref = useCallback((message: HTMLElement | null) => {
    message?.addEventListener('contentvisibilityautostatechange', (event) => {
      if (!(event as ContentVisibilityAutoStateChangeEvent).skipped) setDrawn(true);
    });
  }, []);
  return { ref, drawn: drawn || already };
}
