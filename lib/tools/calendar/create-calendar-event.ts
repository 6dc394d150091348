import 'server-only';
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineTool } from '../define-tool';
import { omitBlanks } from '../omit-blanks';
import { isTimeZone, tidyZone } from '../time/time-zone';
import type { CalendarEvent } from './calendar-event';
import { eventTimes, isMoment, rangeFault, tidyMoment } from './event-times';

const text = (most: number) => z.string().trim().max(most);
const moment = z
  .string()
  .overwrite(tidyMoment)
  .refine(isMoment, { error: 'must be like 2026-03-09T14:30, or 2026-03-09', abort: true });

const input = z
  .object({
    title: text(200)
      .min(1)
      .meta({ label: { en: 'Title', zh: '标题' } }),
    start: moment.meta({
      description: 'Local YYYY-MM-DDTHH:mm, or YYYY-MM-DD for all day',
      label: { en: 'Start', zh: '开始' },
    }),
    end: moment.optional().meta({
      description: 'Like start; if all day, the last day',
      label: { en: 'End', zh: '结束' },
    }),
    location: text(200)
      .optional()
      .meta({ label: { en: 'Location', zh: '地点' } }),
    notes: text(2000)
      .optional()
      .meta({ label: { en: 'Notes', zh: '备注' } }),
    timezone: z
      .string()
      .trim()
      .overwrite(tidyZone)
      .refine(isTimeZone, 'must be an IANA name, such as Asia/Tokyo')
      .optional()
      .meta({
        description: "IANA name. Omit for the user's own",
        label: { en: 'Time zone', zh: '时区' },
      }),
  })
  .superRefine(({ start, end }, context) => {
    const message = end && rangeFault(start, end);
    if (message) context.addIssue({ code: 'custom', path: ['end'], message });
  });

export type EventSummary = ReturnType<typeof summarizeEvent>;

function summarizeEvent({ title, start, end, timed, location }: CalendarEvent) {
  const status = 'An .ics file is ready on the card. It is in no calendar until the user opens it.';
  return { status, title, start, end, timezone: timed?.timeZone, location };
}

export const createCalendarEvent = defineTool({
  name: 'create_calendar_event',
  title: { en: 'Create calendar event', zh: '创建日程' },
  description: 'Make a calendar event as an .ics file. The user is asked to confirm it.',
  input: z.preprocess(omitBlanks, input),
  approval: 'confirm-only',
  forModel: summarizeEvent,
  run: ({ start, end, timezone, ...details }, { timeZone }): CalendarEvent => ({
    uid: randomUUID(),
    createdAt: new Date().toISOString(),
    ...details,
    ...eventTimes(start, end, timezone ?? timeZone),
  }),
});
