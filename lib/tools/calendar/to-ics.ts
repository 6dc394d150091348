import type { CalendarEvent } from './calendar-event';

const DAY_MS = 86_400_000;
const MAX_LINE_BYTES = 75;

/**
 * RFC 5545. The event may come from a file, so every value is escaped or rebuilt from a date.
 * The `ics` package folds by characters, which makes a line of Chinese three times too long.
 */
export function toIcs({
  uid,
  createdAt,
  title,
  start,
  end,
  timed,
  location,
  notes,
}: CalendarEvent) {
  const range = timed
    ? [`DTSTART:${stamp(timed.startUtc)}`, `DTEND:${stamp(timed.endUtc)}`]
    : [`DTSTART;VALUE=DATE:${day(start)}`, `DTEND;VALUE=DATE:${day(Date.parse(end) + DAY_MS)}`];
  const texts = Object.entries({
    UID: uid,
    SUMMARY: title,
    LOCATION: location,
    DESCRIPTION: notes,
  });
  return [
    'BEGIN:VCALENDAR',
    'VERSION:2.0',
    'PRODID:-//Infly Chat//EN',
    'BEGIN:VEVENT',
    `DTSTAMP:${stamp(createdAt)}`,
    ...range,
    ...texts.flatMap(([name, text]) => (text ? `${name}:${escapeText(text)}` : [])),
    'END:VEVENT',
    'END:VCALENDAR',
  ]
    .map((line) => `${fold(line)}\r\n`)
    .join('');
}

const stamp = (time: string | number) => new Date(time).toISOString().replace(/[-:]|\.\d+/g, '');
const day = (time: string | number) => stamp(time).slice(0, 8);

function escapeText(text: string): string {
  return text
    .replace(/[\\;,]/g, '\\$&')
    .replace(/\r\n?|\n/g, '\\n')
    .replace(/\p{Cc}/gu, ' ');
}

/** The limit counts bytes, and a Chinese character has three. */
function fold(line: string): string {
  const encoder = new TextEncoder();
  let bytes = 0;
  return line.replace(/./gsu, (character) => {
    const size = encoder.encode(character).length;
    bytes += size;
    if (bytes <= MAX_LINE_BYTES) return character;
    bytes = 1 + size;
    return `\r\n ${character}`;
  });
}
