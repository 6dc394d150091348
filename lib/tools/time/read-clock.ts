export interface ClockReading {
  timeZone: string;
  /** The zone's wall clock, with no offset: 2026-03-08T14:05:09. */
  localTime: string;
  offsetMinutes: number;
}

export interface TimeReport extends ClockReading {
  /** The visitor's own clock at the same instant. */
  visitor: ClockReading;
}

/** Throws a RangeError if there is no such zone. */
export function readClock(timeZone: string, instant: Date): ClockReading {
  // Swedish dates are written in ISO order.
  const localTime = instant.toLocaleString('sv-SE', { timeZone }).replace(' ', 'T');
  const offsetMinutes = Math.round((Date.parse(`${localTime}Z`) - instant.getTime()) / 60_000) || 0;
  return { timeZone, localTime, offsetMinutes };
}

export function formatOffset(offsetMinutes: number): string {
  const minutes = Math.abs(offsetMinutes);
  const fraction = minutes % 60 ? `:${minutes % 60}` : '';
  return `UTC${offsetMinutes < 0 ? '-' : '+'}${Math.floor(minutes / 60)}${fraction}`;
}
