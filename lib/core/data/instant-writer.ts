/** Writes moments in ISO form, with the offset that a time zone has at each. */
export function instantWriter(timeZone?: string): (ms: number) => string {
  const format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  // Asking is slow, and offsets change only on a quarter of an hour.
  const offsets = new Map<number, string>();
  return (ms) => {
    const quarter = Math.floor(ms / 900_000);
    const offset =
      offsets.get(quarter) ?? format.format(ms).match(/[+-]\d\d:\d\d/)?.[0] ?? '+00:00';
    offsets.set(quarter, offset);
    const shift = -Date.parse(`1970-01-01T00:00${offset}`);
    return new Date(ms + shift).toISOString().replace(/(\.000)?Z/, offset);
  };
}
