import { type RefObject, useEffect, useState } from 'react';

/** Whether the element has come near the screen yet, or is known to be there `already`. */
export function useSeen(ref: RefObject<Element | null>, already: boolean): boolean {
  const [seen, setSeen] = useState(already);

  useEffect(() => {
    if (seen || !ref.current) return;
    const observer = new IntersectionObserver(
      (entries) => setSeen(entries.some(({ isIntersecting }) => isIntersecting)),
      { scrollMargin: '100%' },
    );
    observer.observe(ref.current);
    return () => observer.disconnect();
  }, [ref, seen]);

  return seen;
}
