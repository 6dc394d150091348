import { Pause, Play, RotateCcw, StepBack, StepForward } from 'lucide-react';
import { type KeyboardEvent, useEffect, useEffectEvent, useRef } from 'react';
import { useMessages } from '@/components/locale';
import { IconButton } from '@/components/ui/button';
import { Slider } from '@/components/ui/slider';
import { replayMessages } from '@/lib/core/i18n/messages/replay';
import type { Playback } from './use-playback';

const SPEEDS = [0.25, 0.5, 1, 2, 4];

const clock = (ms: number) =>
  `${Math.floor(ms / 60_000)}:${((Math.floor(ms / 100) / 10) % 60).toFixed(1).padStart(4, '0')}`;

export function PlayerControls({ playback }: { playback: Playback }) {
  const t = useMessages(replayMessages);
  const { time, duration, playing, ended, speed } = playback;

  // A dialog would start on its Close button, and Space would then end the replay.
  const toggleRef = useRef<HTMLButtonElement>(null);
  const toggleBySpace = useEffectEvent((event: globalThis.KeyboardEvent) => {
    const hasOwnUse = 'button, summary, select, input:not([type=range])';
    if (event.key !== ' ' || (event.target as Element).closest(hasOwnUse)) return;
    event.preventDefault();
    if (!event.repeat) playback.toggle();
  });
  useEffect(() => {
    toggleRef.current?.focus();
    addEventListener('keydown', toggleBySpace);
    return () => removeEventListener('keydown', toggleBySpace);
  }, []);

  // The slider's own step is a millisecond, which would get a keyboard nowhere.
  const stepByKey = (event: KeyboardEvent) => {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    event.preventDefault();
    playback.step(event.key === 'ArrowLeft' ? -1 : 1);
  };

  return (
    <div className="reading-column pb-[max(0.75rem,env(safe-area-inset-bottom))]">
      <div className="flex flex-wrap items-center gap-x-1 gap-y-2 rounded-2xl border border-line-strong bg-surface p-2.5 shadow-card">
        <IconButton label={t.stepBack} onClick={() => playback.step(-1)}>
          <StepBack />
        </IconButton>
        <IconButton
          ref={toggleRef}
          label={playing ? t.pause : ended ? t.playAgain : t.play}
          variant="primary"
          onClick={playback.toggle}
          className="size-9 rounded-xl"
        >
          {playing ? (
            <Pause className="fill-current" />
          ) : ended ? (
            <RotateCcw />
          ) : (
            <Play className="fill-current" />
          )}
        </IconButton>
        <IconButton label={t.stepForward} onClick={() => playback.step(1)}>
          <StepForward />
        </IconButton>
        <Slider
          aria-label={t.position}
          aria-valuetext={clock(time)}
          max={Math.ceil(duration)}
          value={Math.ceil(time)}
          onChange={({ target }) => playback.seek(target.valueAsNumber)}
          onKeyDown={stepByKey}
          className="mx-2 min-w-0 flex-1 max-sm:order-first max-sm:basis-full"
        />
        <span className="px-1 text-right text-muted text-xs tabular-nums max-sm:flex-1">
          {clock(time)} / {clock(duration)}
        </span>
        <select
          aria-label={t.speed}
          value={speed}
          onChange={({ target }) => playback.setSpeed(Number(target.value))}
          className="h-8 rounded-lg bg-surface px-1 font-medium text-sm text-soft tabular-nums hover:bg-fill"
        >
          {SPEEDS.map((option) => (
            <option key={option} value={option}>
              {option}×
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}
