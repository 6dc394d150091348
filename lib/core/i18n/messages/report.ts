import { defineMessages } from '../define-messages';
import { formatCount as n } from '../format';

export const reportMessages = defineMessages({
  en: {
    report: 'Report',
    dataAt: (time: string) => `Data from ${time}`,
    comparedWith: (time: string) => `Changes are since ${time}`,
    sample: 'Sample data',
    method: 'Method',
    writtenOn: (day: string) => `written ${day}`,
    wording: (day: string) =>
      `Underlined figures are this run’s. The words were written about the data of ${day}, and any with that date may no longer hold.`,
    before: (value: string) => `was ${value}`,
    unfoundFigure: 'Not found in any result',
    unfound: (figures: string[]) =>
      `These figures were not found in any result: ${figures.join('; ')}`,
    lacksTable: (step: string) => `${step} did not give the list that it names. Check its "from".`,
    staysFixed: (figures: string[]) =>
      `These have no one cell to follow, so they stay as written, with their date: ${figures.join('; ')}`,
    notRun: (step: string) => `${step} did not finish.`,
    partial: (step: string) => `${step} has only part of its data, so totals may be too low.`,
    typed: (step: string, day: string, values: string[]) =>
      `${step} uses values that the model typed on ${day}, which don’t refresh: ${values.join(', ')}`,
    columnsGone: (step: string, names: string[]) => `${step} no longer has ${names.join(', ')}.`,
    oldFile: (name: string, day: string) => `The file ${name} is still the one from ${day}.`,
    faults: {
      'no-table': 'has no table.',
      'no-column': 'names a column that is gone.',
      'no-row': 'matches no row.',
      'many-rows': 'matches more than one row.',
    },
    firstRows: (count: number, all: number) =>
      `The first ${n(count)} of ${n(all)} rows. The workbook has them all.`,
    rowChanges: (added: number, gone: number) =>
      `${n(added)} new and ${n(gone)} gone since the last run`,
    rows: (count: number) => (count === 1 ? '1 row' : `${n(count)} rows`),
    notes: 'Notes',
    refresh: 'Refresh',
    stop: 'Stop',
    progress: (done: number, all: number) => `${done} of ${all} steps`,
    failedAt: (time: string) => `The refresh at ${time} fell short.`,
    showsLastGood: 'Below is the last good run.',
    showAttempt: 'Show what it got',
    showGood: 'Show the last good run',
    earlier: 'One period earlier',
    later: 'One period later',
    dropFile: 'Choose or drop a file',
    callsTitle: 'These calls will run as you',
    callsHint: 'This report was not made in this browser. It only reads, and no model is asked.',
    run: 'Run these calls',
    cancel: 'Cancel',
    edit: 'Edit',
    rewrite: 'Rewrite summary',
    rewriting: 'The model is writing…',
    ask: 'Ask about this',
    more: 'Report options',
    html: 'Download HTML',
    print: 'Print or save as PDF',
    xlsx: 'Download workbook',
    yaml: 'Export as YAML',
    saveTitle: 'Save as report',
    save: 'Save report',
    nothing: 'This answer has no step that can run again. A report only reads.',
    title: 'Title',
    text: 'Text',
    textHint: 'A figure in {{ }} is read from the data at each refresh. Move it whole.',
    isCurrent: 'I have checked the text against this run',
    shown: 'Shown',
    dates: 'Dates',
    fixed: (day: string) => `Always ${day}`,
    days: (count: number) =>
      count === 0
        ? 'Today'
        : `${Math.abs(count)} ${Math.abs(count) === 1 ? 'day' : 'days'} ${count < 0 ? 'ago' : 'ahead'}`,
    months: (count: number, day?: 'first' | 'last') => {
      const near = { 0: 'this month', '-1': 'last month', 1: 'next month' }[count];
      const month = near ?? `${Math.abs(count)} months ${count < 0 ? 'ago' : 'ahead'}`;
      return day ? `The ${day} day, ${month}` : month;
    },
    askPrompt: (title: string) => `Here is the data of the report “${title}”.`,
    rewritePrompt:
      'Write this report’s summary from those results: two to four plain sentences, the conclusion first. Copy each figure from a result, and work out none yourself. Write no table and no heading.',
  },
  zh: {
    report: '报告',
    dataAt: (time) => `数据时间：${time}`,
    comparedWith: (time) => `变化相对于 ${time}`,
    sample: '示例数据',
    method: '计算方法',
    writtenOn: (day) => `写于 ${day}`,
    wording: (day) =>
      `带下划线的数字来自本次运行。文字是根据 ${day}的数据写的，标有该日期的内容可能已不成立。`,
    before: (value) => `上次 ${value}`,
    unfoundFigure: '所有结果中都没有找到',
    unfound: (figures) => `以下数字在所有结果中都没有找到：${figures.join('；')}`,
    lacksTable: (step) => `${step} 没有返回它指定的列表，请检查它的 "from"。`,
    staysFixed: (figures) =>
      `以下数字无法对应到唯一的单元格，将保持原样并标注日期：${figures.join('；')}`,
    notRun: (step) => `${step} 未完成。`,
    partial: (step) => `${step} 的数据不完整，合计可能偏低。`,
    typed: (step, day, values) =>
      `${step} 用到了模型在 ${day}写入的值，它们不会刷新：${values.join('、')}`,
    columnsGone: (step, names) => `${step} 已没有这些列：${names.join('、')}。`,
    oldFile: (name, day) => `文件 ${name} 仍是 ${day}的那一份。`,
    faults: {
      'no-table': '没有对应的表。',
      'no-column': '所指的列已不存在。',
      'no-row': '没有匹配的行。',
      'many-rows': '匹配到不止一行。',
    },
    firstRows: (count, all) => `共 ${n(all)} 行，这里是前 ${n(count)} 行。工作簿中有全部数据。`,
    rowChanges: (added, gone) => `比上次新增 ${n(added)} 行，减少 ${n(gone)} 行`,
    rows: (count) => `${n(count)} 行`,
    notes: '说明',
    refresh: '刷新',
    stop: '停止',
    progress: (done, all) => `第 ${done} / ${all} 步`,
    failedAt: (time) => `${time} 的刷新未完全成功。`,
    showsLastGood: '下面是上一次成功的结果。',
    showAttempt: '查看本次所得',
    showGood: '查看上次成功的结果',
    earlier: '上一期',
    later: '下一期',
    dropFile: '选择或拖入文件',
    callsTitle: '将以你的身份发起这些调用',
    callsHint: '这份报告不是在此浏览器中创建的。它只读取数据，不会调用模型。',
    run: '运行这些调用',
    cancel: '取消',
    edit: '编辑',
    rewrite: '重写摘要',
    rewriting: '模型正在撰写…',
    ask: '就此提问',
    more: '报告选项',
    html: '下载 HTML',
    print: '打印或存为 PDF',
    xlsx: '下载工作簿',
    yaml: '导出为 YAML',
    saveTitle: '存为报告',
    save: '保存报告',
    nothing: '这个回答没有可以重新运行的步骤。报告只能读取数据。',
    title: '标题',
    text: '正文',
    textHint: '{{ }} 中的数字会在每次刷新时从数据中读取，请整体移动。',
    isCurrent: '我已对照本次结果核对过正文',
    shown: '显示内容',
    dates: '日期',
    fixed: (day) => `固定为 ${day}`,
    days: (count) => (count === 0 ? '今天' : `${Math.abs(count)} 天${count < 0 ? '前' : '后'}`),
    months: (count, day) => {
      const near = { 0: '本月', '-1': '上个月', 1: '下个月' }[count];
      const month = near ?? `${Math.abs(count)} 个月${count < 0 ? '前' : '后'}`;
      return month + (day ? { first: '的第一天', last: '的最后一天' }[day] : '');
    },
    askPrompt: (title) => `这是报告“${title}”的数据。`,
    rewritePrompt:
      '请根据这些结果用中文写出报告摘要：两到四句平实的话，结论放在最前。每个数字都照抄结果，不要自己计算。不要写表格和标题。',
  },
});
