export interface CalendarEvent {
  uid: string;
  createdAt: string;
  title: string;
  /** As a clock in `timeZone` shows them. An all-day event has dates, and `end` is its last day. */
  start: string;
  end: string;
  /** Missing for an all-day event, which is on the same dates everywhere. */
  timed?: { timeZone: string; startUtc: string; endUtc: string };
  location?: string;
  notes?: string;
}
