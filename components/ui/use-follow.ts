import { useCallback, useLayoutEffect, useRef, useState } from 'react';
import { isWebKit } from '@/lib/client/browser/is-webkit';

const NEAR_BOTTOM_PX = 32;

/** Keeps a scroller at the end of its growing content until the user scrolls up or selects text. */
export function useFollow<Content extends HTMLElement = HTMLDivElement>(enabled = true) {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const contentRef = useRef<Content>(null);
  const isFollowing = useRef(true);
  const hasNewSelection = useRef(false);
  const [following, setFollowing] = useState(true);

  const follow = useCallback((on = true) => {
    isFollowing.current = on;
    hasNewSelection.current = false;
    setFollowing(on);
    if (on) scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  }, []);

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!enabled || !scroller || !contentRef.current) return;
    let lastTop = scroller.scrollTop;
    let lastHeight = 0;
    let isTouched = false;

    // The user's scroll may come between two frames, so growth checks for it before following.
    const readPosition = () => {
      const top = scroller.scrollTop;
      if (top === lastTop) return;
      const gap = scroller.scrollHeight - scroller.clientHeight - top;
      // WebKit lays new content out in several passes, and scrolls up if one of them is short.
      const slipped = isWebKit() && !isTouched && scroller.scrollHeight !== lastHeight;
      if (top < lastTop && gap > 2 && !slipped) follow(false);
      if (top > lastTop && gap < NEAR_BOTTOM_PX && !isFollowing.current) follow();
      lastTop = top;
    };
    // Runs after layout, so reading sizes here costs nothing.
    const observer = new ResizeObserver(() => {
      readPosition();
      lastHeight = scroller.scrollHeight;
      const hasGrown = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop > 2;
      if (hasNewSelection.current && hasGrown) follow(false);
      if (!isFollowing.current) return;
      scroller.scrollTop = scroller.scrollHeight;
      lastTop = scroller.scrollTop;
    });
    const onWheel = ({ deltaY }: WheelEvent) => {
      if (deltaY < 0 && scroller.scrollTop > 0) follow(false);
    };
    const onTouch = ({ touches }: TouchEvent) => {
      isTouched = touches.length > 0;
    };
    // A selection that is only put back after its text grew is not the reader's doing.
    let selected = '';
    const onSelectionChange = () => {
      const selection = getSelection();
      const text = selection && scroller.contains(selection.anchorNode) ? String(selection) : '';
      if (text !== selected) hasNewSelection.current = text !== '';
      selected = text;
    };

    const gone = new AbortController();
    const options = { passive: true, signal: gone.signal };
    document.addEventListener('selectionchange', onSelectionChange, options);
    observer.observe(contentRef.current);
    observer.observe(scroller);
    scroller.addEventListener('scroll', readPosition, options);
    scroller.addEventListener('wheel', onWheel, options);
    for (const type of ['touchmove', 'touchend', 'touchcancel'] as const) {
      scroller.addEventListener(type, onTouch, options);
    }
    return () => {
      observer.disconnect();
      gone.abort();
    };
  }, [enabled, follow]);

  // Scroll anchoring keeps a reader's place, but while following its moves would pass for theirs.
  useLayoutEffect(() => {
    scrollerRef.current?.style.setProperty('overflow-anchor', enabled && following ? 'none' : '');
  }, [enabled, following]);

  return { scrollerRef, contentRef, following, follow };
}
