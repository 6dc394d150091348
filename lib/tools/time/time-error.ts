import { errorTable } from '@/lib/core/errors/app-error';

export const timeError = errorTable({
  'unknown-time-zone': {
    en: ['There is no time zone called “{timezone}”.', 'Use an IANA name, such as Asia/Tokyo.'],
    zh: ['没有名为“{timezone}”的时区。', '请使用 IANA 时区名，例如 Asia/Tokyo。'],
  },
});
