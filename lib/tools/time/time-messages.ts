import { defineMessages } from '@/lib/core/i18n/define-messages';

export const timeMessages = defineMessages({
  en: {
    same: 'Your local time',
    duration: (hours: number, minutes: number) =>
      [hours && `${hours} h`, minutes && `${minutes} min`].filter(Boolean).join(' '),
    ahead: (gap: string) => `${gap} ahead`,
    behind: (gap: string) => `${gap} behind`,
    yours: (time: string) => `${time} for you`,
  },
  zh: {
    same: '与你的本地时间相同',
    duration: (hours, minutes) =>
      [hours && `${hours} 小时`, minutes && `${minutes} 分钟`].filter(Boolean).join(' '),
    ahead: (gap) => `比你快 ${gap}`,
    behind: (gap) => `比你慢 ${gap}`,
    yours: (time) => `你那里是${time}`,
  },
});
