import { useLayoutEffect } from 'react';

/** Everything is sized in rem, so one font size scales the whole page to the projector. */
const LARGE_TYPE = 'clamp(1.125rem, min(1.5vw, 2.25vh), 3rem)';

export function useFullScreen() {
  useLayoutEffect(() => {
    const page = document.documentElement;
    page.style.fontSize = LARGE_TYPE;
    // An iPhone has no full screen, and any browser may refuse it. Presenting works without.
    page.requestFullscreen?.().catch(() => {});
    return () => {
      page.style.fontSize = '';
      if (document.fullscreenElement) void document.exitFullscreen();
    };
  }, []);
}
