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
    redacted: (count: number) =>
      `Redacted, and so not drawn or totalled: ${count} ${count === 1 ? 'value' : 'values'}.`,
    sawFirst: (count: number) => `The model was told only the first ${count} values.`,
    download: (format: string) => `Download ${format}`,
  },
  zh: {
    label: '名称',
    value: '数值',
    total: '合计',
    untitled: '图表',
    redacted: (count: number) => `有 ${count} 个数值已被隐去，因此未绘出，也不显示合计。`,
    sawFirst: (count: number) => `模型只看到了前 ${count} 个数值。`,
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

export const dataMessages = defineMessages({
  en: {
    incomplete: 'Computed from a table that holds only part of its source’s rows.',
    pagesRead: (count: number) => `Gathered from ${count} ${count === 1 ? 'page' : 'pages'}.`,
    stoppedAfter: (count: number) => `Stopped early, after page ${count}.`,
    page: (page: number) => `Page ${page}`,
    passage: (number: number) => `Passage ${number}`,
    noPassages: 'No passage was found.',
    loaded: 'Loaded for the next step',
    noTools: 'No tool matches.',
  },
  zh: {
    incomplete: '计算所用的表只含数据源的部分行，结果可能不完整。',
    pagesRead: (count: number) => `共汇总 ${count} 页。`,
    stoppedAfter: (count: number) => `读到第 ${count} 页后提前停止。`,
    page: (page: number) => `第 ${page} 页`,
    passage: (number: number) => `第 ${number} 段`,
    noPassages: '没有找到相关段落。',
    loaded: '已载入，下一步即可调用',
    noTools: '没有找到合适的工具。',
  },
});

export const refundMessages = defineMessages({
  en: { refundedTo: (customer: string) => `Refunded to ${customer}` },
  zh: { refundedTo: (customer) => `已退款给${customer}` },
});
