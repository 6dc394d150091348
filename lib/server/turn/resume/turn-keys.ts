/** Where a resumable turn is kept. The visitor is in every key, so nobody else can reach it. */
export function turnKeys(visitor: string, id: string) {
  const prefix = `turn:${visitor}:${id}`;
  return {
    /** Its frames, in batches. Each starts with a line that holds the number of its first frame. */
    frames: `${prefix}:frames`,
    /** Renewed by the process that runs it. */
    alive: `${prefix}:alive`,
    /** Renewed by a process that has a reader for it. */
    watched: `${prefix}:watched`,
    stop: `${prefix}:stop`,
  };
}

/** How often frames are written and read while somebody may be following them. */
export const TICK_MS = 100;

/** Otherwise they are written this often: hosted Redis bills each command. */
export const IDLE_TICK_MS = 2000;

/** Signs of life are given, and Stop is looked for, once in this many ticks. */
export const TICKS_PER_PULSE = 5;

export const PULSE_TTL_MS = 6000;

/** From the last write. A turn takes under five minutes, so nothing is kept for ten. */
export const FRAMES_TTL_MS = 5 * 60_000;
