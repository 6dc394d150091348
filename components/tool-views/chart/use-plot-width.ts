import { useCallback, useState } from 'react';

const BASE_FONT_PX = 16;

/** The element's width in the plot's units, which grow with the page's type, as on a projector. */
export function usePlotWidth() {
  const [width, setWidth] = useState(0);
  const ref = useCallback((element: HTMLElement | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => {
      const { fontSize } = getComputedStyle(document.documentElement);
      setWidth((element.clientWidth * BASE_FONT_PX) / Number.parseFloat(fontSize));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}
