import { errorTable } from '@/lib/core/errors/app-error';

export const calendarError = errorTable({
  'time-skipped': {
    en: ['{time} does not exist in {zone}, because the clocks go forward.', 'Choose another time.'],
    zh: ['由于夏令时调整，{zone} 不存在 {time} 这个时刻。', '请换一个时间。'],
  },
  'ends-before-start': {
    en: ['The event must end after it starts.', 'Choose a later end.'],
    zh: ['结束时间必须晚于开始时间。', '请选择更晚的结束时间。'],
  },
});
