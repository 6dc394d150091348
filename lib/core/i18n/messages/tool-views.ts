import { defineMessages } from '../define-messages';

export const calculateMessages = defineMessages({
  en: {
    exact: 'Exact',
    rounded: 'Rounded',
    percentOfAmount: 'A percentage that is added or subtracted is of the amount before it.',
  },
  zh: {
    exact: '精确值',
    rounded: '已四舍五入',
    percentOfAmount: '加减的百分比按它前面的数额计算。',
  },
});

export const currencyMessages = defineMessages({
  en: {
    sample: 'Sample rate',
    dated: (date: string) => `Reference rate for ${date} · Frankfurter`,
  },
  zh: { sample: '示例汇率', dated: (date) => `${date}参考汇率 · Frankfurter` },
});

export const chartMessages = defineMessages({
  en: {
    label: 'Label',
    value: 'Value',
    total: 'Total',
    untitled: 'Chart',
    download: (format: string) => `Download ${format}`,
  },
  zh: {
    label: '名称',
    value: '数值',
    total: '合计',
    untitled: '图表',
    download: (format) => `下载 ${format}`,
  },
});

export const calendarMessages = defineMessages({
  en: {
    allDay: 'All day',
    download: 'Download .ics',
    hint: 'Open the file to add it to your calendar.',
  },
  zh: { allDay: '全天', download: '下载 .ics', hint: '打开文件即可添加到日历。' },
});
