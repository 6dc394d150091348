import { useEffect, useRef, useState } from 'react';

const DURATION_MS = 450;

/** Numbers that glide to their targets, from wherever they are when a target changes. */
export function useEased<Values extends number[]>(...targets: Values): Values {
  const [shown, setShown] = useState(targets);
  const current = useRef(targets);
  // Targets can change faster than frames come, so time counts from the last frame drawn.
  const lastFrame = useRef<number>(undefined);

  useEffect(() => {
    const from = current.current;
    if (targets.every((target, index) => target === from[index])) return;
    const start = lastFrame.current ?? performance.now();
    const isInstant = matchMedia('(prefers-reduced-motion: reduce)').matches;
    lastFrame.current = start;
    let frame = requestAnimationFrame(function advance() {
      const now = performance.now();
      const left = isInstant ? 0 : Math.max(0, 1 - (now - start) / DURATION_MS) ** 3;
      current.current = targets.map(
        (target, index) => target + ((from[index] ?? 0) - target) * left,
      ) as Values;
      setShown(current.current);
      lastFrame.current = left > 0 ? now : undefined;
      if (left > 0) frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
    // biome-ignore lint/correctness/useExhaustiveDependencies: each target is a dependency.
  }, targets);

  return shown;
}

/** How far point `index` has come in, from 0 to 1, when an eased `count` of points are shown. */
export function arrival(index: number, count: number): number {
  return Math.max(0, Math.min(1, count - index));
}
