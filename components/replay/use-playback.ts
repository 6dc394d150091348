import { useEffect, useState } from 'react';
import type { Timeline } from '@/lib/client/replay/timeline';

/** A hidden tab gets no frames, and shouldn't leap ahead when it is shown again. */
const LONGEST_FRAME_MS = 250;

export type Playback = ReturnType<typeof usePlayback>;

export function usePlayback(timeline: Timeline) {
  const [{ position, time }, setPlace] = useState({ position: 0, time: 0 });
  const [paused, setPaused] = useState(false);
  const [speed, setSpeed] = useState(1);
  const ended = position === timeline.last;
  const playing = !paused && !ended;
  const duration = timeline.timeOf(timeline.last);

  useEffect(() => {
    if (!playing) return;
    let before = performance.now();
    let frame = requestAnimationFrame(function advance() {
      const now = performance.now();
      const elapsed = Math.min(now - before, LONGEST_FRAME_MS) * speed;
      before = now;
      setPlace((place) => {
        const time = Math.min(place.time + elapsed, duration);
        return { time, position: timeline.positionAt(time, place.position) };
      });
      frame = requestAnimationFrame(advance);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing, speed, timeline, duration]);

  return {
    position,
    time,
    duration,
    playing,
    ended,
    speed,
    setSpeed,
    toggle() {
      if (ended) setPlace({ position: 0, time: 0 });
      setPaused(playing);
    },
    seek(to: number) {
      setPaused(true);
      setPlace({ time: to, position: timeline.positionAt(to) });
    },
    step(direction: 1 | -1) {
      const next = timeline.step(position, direction);
      setPaused(true);
      setPlace({ position: next, time: timeline.timeOf(next) });
    },
  };
}
