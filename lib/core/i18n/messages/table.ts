import { defineMessages } from '../define-messages';
import { formatCount as n } from '../format';

export const tableMessages = defineMessages({
  en: {
    table: 'Table',
    rows: (count: number) => (count === 1 ? '1 row' : `${n(count)} rows`),
    rowsOf: (count: number, all: number) => `${n(count)} of ${n(all)} rows`,
    partial: (count: number, total?: number) =>
      total === undefined
        ? 'Only part of the data: its source has more rows.'
        : `Only part of the data: ${n(count)} of its source’s ${n(total)} rows.`,
    unproved:
      'This may be only part of the data: its source has not shown that these rows are all.',
    computed: (unproved?: boolean) =>
      `Computed from data that ${unproved ? 'may be' : 'is'} only part of its source’s.`,
    filter: 'Filter rows',
    noRows: 'No rows',
    noMatch: 'No row matches',
    download: (format: string) => `Download ${format}`,
    cannotSave: 'The file could not be written. Try CSV, or filter to fewer rows.',
    close: 'Close',
    columns: 'Columns',
    columnsKept: 'This browser keeps your choice for every table with these columns.',
    mainColumns: 'Main columns',
    allColumns: 'All columns',
    done: 'Done',
    row: (number: number) => `Row ${n(number)}`,
    openRow: (number: number) => `Open row ${n(number)}`,
    emptyColumns: (names: string[]) => `Empty: ${names.join(', ')}`,
  },
  zh: {
    table: '表格',
    rows: (count: number) => `${n(count)} 行`,
    rowsOf: (count: number, all: number) => `${n(count)} / ${n(all)} 行`,
    partial: (count: number, total?: number) =>
      total === undefined
        ? '数据不完整：数据源中还有更多行。'
        : `数据不完整：数据源共 ${n(total)} 行，这里只有 ${n(count)} 行。`,
    unproved: '数据可能不完整：数据源没有表明这就是全部的行。',
    computed: (unproved?: boolean) => `计算所依据的数据${unproved ? '可能' : ''}不完整。`,
    filter: '筛选',
    noRows: '没有数据',
    noMatch: '没有符合条件的行',
    download: (format: string) => `下载 ${format}`,
    cannotSave: '文件生成失败。请改用 CSV，或先筛选出较少的行。',
    close: '关闭',
    columns: '列',
    columnsKept: '此浏览器会记住你的选择，并用于所有列相同的表格。',
    mainColumns: '只看主要列',
    allColumns: '全部列',
    done: '完成',
    row: (number) => `第 ${n(number)} 行`,
    openRow: (number) => `打开第 ${n(number)} 行`,
    emptyColumns: (names) => `空白：${names.join('、')}`,
  },
});
