import { useEffect, useRef } from 'react';

/** iOS lays its keyboard over the page instead of resizing it, so the frame follows what is visible. */
export function useKeyboardHeight() {
  const frameRef = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const viewport = window.visualViewport;
    const style = frameRef.current?.style;
    if (!viewport || !style) return;
    const fit = () => {
      const covered = viewport.scale === 1 && viewport.height < innerHeight - 1;
      style.height = covered ? `${viewport.height}px` : '';
      style.top = covered ? `${viewport.offsetTop}px` : '';
    };
    viewport.addEventListener('resize', fit);
    viewport.addEventListener('scroll', fit);
    return () => {
      viewport.removeEventListener('resize', fit);
      viewport.removeEventListener('scroll', fit);
    };
  }, []);
  return frameRef;
}
