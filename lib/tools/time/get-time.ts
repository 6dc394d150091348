import 'server-only';
import { z } from 'zod';
import { defineTool } from '../define-tool';
import { omitBlanks } from '../omit-blanks';
import { formatLocal } from './format-local';
import { formatOffset, readClock, type TimeReport } from './read-clock';
import { timeError } from './time-error';
import { tidyZone } from './time-zone';

const input = z.object({
  timezone: z
    .string()
    .trim()
    .max(100)
    .optional()
    .meta({
      description: "IANA name, e.g. Asia/Tokyo. Omit for the user's own zone",
      label: { en: 'Time zone', zh: '时区' },
    }),
});

export type TimeSummary = ReturnType<typeof summarizeTime>;

function summarizeTime({ timeZone, localTime, offsetMinutes }: TimeReport) {
  return {
    timezone: timeZone,
    local_time: localTime,
    weekday: formatLocal(localTime, 'en', { weekday: 'long' }),
    utc_offset: formatOffset(offsetMinutes),
  };
}

export const getTime = defineTool({
  name: 'get_time',
  title: { en: 'Get time', zh: '查询时间' },
  description: 'The current date and time in a time zone.',
  readOnly: true,
  input: z.preprocess(omitBlanks, input),
  forModel: summarizeTime,
  run({ timezone }, context): TimeReport {
    const now = new Date();
    const visitor = readClock(context.timeZone, now);
    if (!timezone) return { ...visitor, visitor };
    try {
      return { ...readClock(tidyZone(timezone), now), visitor };
    } catch (cause) {
      throw timeError('unknown-time-zone', { values: { timezone }, cause });
    }
  },
});
