import type { Localized } from '@/lib/core/i18n/locale';

const NOTES = {
  'decimal-comma': [
    '“{column}”: the comma is the decimal mark, so “{value}” is {read}.',
    '“{column}”：逗号为小数点，“{value}”读作 {read}。',
  ],
  'read-as': ['“{column}”: “{value}” is read as {read}.', '“{column}”：“{value}”读作 {read}。'],
  'read-as-empty': [
    '“{column}”: cells such as “{value}” in row {line} are read as empty ({count} in all).',
    '“{column}”：第 {line} 行的“{value}”等按空值处理（共 {count} 处）。',
  ],
  'not-number': [
    '“{column}” stays text: “{value}” in row {line} is not a number like the others.',
    '“{column}”保留为文本：第 {line} 行的“{value}”与其他行不同，不是数字。',
  ],
  'not-date': [
    '“{column}” stays text: “{value}” in row {line} is not a date like the others.',
    '“{column}”保留为文本：第 {line} 行的“{value}”与其他行不同，不是有效日期。',
  ],
  'mixed-units': [
    '“{column}” stays text: “{value}” in row {line} has another currency or unit than the rows above.',
    '“{column}”保留为文本：第 {line} 行的“{value}”与上方各行的币种或单位不同。',
  ],
  'unclear-mark': [
    '“{column}” stays text: the mark in “{value}” (row {line}) could be a decimal mark or group thousands. Save the file as xlsx to settle it.',
    '“{column}”保留为文本：无法确定第 {line} 行“{value}”中的符号是小数点还是千位分隔符。另存为 xlsx 即可确定。',
  ],
  'assumed-point': [
    '“{column}”: the point in “{value}” (row {line}) is read as a decimal point. If it groups thousands, remove it.',
    '“{column}”：第 {line} 行“{value}”中的点按小数点读取。如果它是千位分隔符，请先去掉。',
  ],
  'unclear-date': [
    '“{column}” stays text: “{value}” (row {line}) could be more than one date. Write dates as 2024-01-31, or save the file as xlsx.',
    '“{column}”保留为文本：无法确定第 {line} 行“{value}”的年月日顺序。请写成 2024-01-31 的形式，或另存为 xlsx。',
  ],
  'lost-digits': [
    '“{column}”: “{value}” in row {line} lost digits when a spreadsheet saved it. Export the column as text.',
    '“{column}”：第 {line} 行的“{value}”在表格软件保存时已丢失位数。请将该列按文本导出。',
  ],
  approximate: [
    '“{column}”: values such as “{value}” have too many digits to be exact, so results computed from them are good to about 15 digits.',
    '“{column}”：“{value}”等数值位数过多，按浮点数处理，计算结果约有 15 位有效数字。',
  ],
  'no-header': [
    'The first row looks like data, so the columns are numbered.',
    '第一行看起来是数据而非表头，各列已按序号命名。',
  ],
  'short-row': [
    'Row {line} has fewer values than the header; the missing ones are read as empty.',
    '第 {line} 行的值少于表头的列数，缺少的按空值处理。',
  ],
  'merged-text': [
    '“{column}”: a merged cell is repeated in each of its rows.',
    '“{column}”：合并单元格的内容已填入其所跨的每一行。',
  ],
  'merged-number': [
    '“{column}”: a merged number counts once, in its first row.',
    '“{column}”：合并单元格中的数字只在首行计一次。',
  ],
  'total-differs': [
    'Row {line} (“{value}”) is left out as a total, but is not the sum of the rows.',
    '第 {line} 行（“{value}”）已作为合计行略去，但其数值与各行之和不符。',
  ],
  'total-kept': [
    'Row {line} (“{value}”) is named like a total but is not the sum of the rows, so it is kept as data.',
    '第 {line} 行（“{value}”）名称像合计行，但数值与各行之和不符，已作为数据保留。',
  ],
  'left-out': [
    'Line {line} (“{value}”) is not among the rows.',
    '第 {line} 行（“{value}”）未计入。',
  ],
  'total-by-sums': [
    'Rows such as {line} (“{value}”) are left out as totals, because each is the sum of the rows beside it.',
    '第 {line} 行（“{value}”）等行的数值是相邻各行之和，已作为合计行略去。',
  ],
  'sum-kept': [
    'Row {line} (“{value}”) equals the sum of the rows beside it, but looks like a record and is kept. If it is a total, it counts twice.',
    '第 {line} 行（“{value}”）的数值等于相邻各行之和，但看起来是一条记录，已保留。如果它是合计行，会被重复计算。',
  ],
  'part-kept': [
    'Row {line} (“{value}”) is part of a row above it, and is kept. A sum of all rows counts it twice.',
    '第 {line} 行（“{value}”）是上方某一行的其中项，已保留。对所有行求和会重复计算它。',
  ],
  'unlabelled-kept': [
    'Row {line} has numbers but no label, and is kept. If it is a total, it counts twice.',
    '第 {line} 行只有数字，没有名称，已保留。如果它是合计行，会被重复计算。',
  ],
  'computed-kept': [
    'Row {line} (“{value}”) is computed from other rows and is kept, so a sum of all rows counts those again.',
    '第 {line} 行（“{value}”）由其他行计算得出，已保留；对所有行求和会重复计算。',
  ],
  'heading-rows': [
    '“{column}” holds the heading above each row, such as “{value}”.',
    '“{column}”列是各行上方的分组标题，如“{value}”。',
  ],
  'carried-down': [
    '“{column}”: a label such as “{value}” is carried down into the empty cells below it.',
    '“{column}”：“{value}”等名称已向下填入其下方的空单元格。',
  ],
  'set-apart': [
    'The cells beside this table, past an empty column, are read as a table of their own.',
    '与本表隔着空列的单元格，已作为单独的表读取。',
  ],
  'unit-in-format': [
    '“{column}” is in {value}, by its number format.',
    '根据数字格式，“{column}”的单位是 {value}。',
  ],
  'units-in-format': [
    '“{column}” stays text, because its number formats mix {value}.',
    '“{column}”保留为文本：其数字格式混用了 {value}。',
  ],
  corrected: [
    'The reading was corrected by hand, and replaces any earlier one of this file.',
    '读取方式已经手动更正，请以此为准。',
  ],
  'struck-out': [
    'Text between ~~ marks is struck out in the document.',
    '~~ 之间的文字在文档中带有删除线。',
  ],
  'tracked-changes': [
    'The document has tracked changes, and is read as if all were accepted.',
    '文档含有修订，已按全部接受后的内容读取。',
  ],
  'pages-mostly-picture': [
    'These pages are mostly a picture, such as a scan, and only the text on top of it is read: {pages}.',
    '以下页面主要是图片（如扫描页），只读取了图片之上的文字：{pages}。',
  ],
  'pages-garbled': [
    'The fonts of these pages don’t say which letters they draw, so the pages are not read: {pages}.',
    '以下页面的字体没有提供字符对应关系，未能读取：{pages}。',
  ],
  'hidden-sheet': ['This sheet is hidden in the workbook.', '该工作表在工作簿中是隐藏的。'],
  'hidden-rows': [
    'Hidden or filtered rows are included ({count} in all).',
    '已包含隐藏或被筛选掉的行（共 {count} 行）。',
  ],
  'unsaved-formula': [
    'A formula in row {line} has no saved result, and is read as empty. Open the file in a spreadsheet and save it again.',
    '第 {line} 行的公式没有保存计算结果，按空值处理。请用表格软件打开后重新保存。',
  ],
  'pages-without-text': [
    'Pages without text, such as scans, are not read: {pages}.',
    '以下页面没有文字（如扫描页），未能读取：{pages}。',
  ],
} as const;

const MAX_VALUE_LENGTH = 60;

export type NoteName = keyof typeof NOTES;

export function note(name: NoteName, values: Record<string, unknown> = {}): Localized {
  const fill = (text: string) =>
    text.replace(/\{(\w+)\}/g, (_, key) => shorten(String(values[key]), MAX_VALUE_LENGTH));
  return { en: fill(NOTES[name][0]), zh: fill(NOTES[name][1]) };
}

export function shorten(text: string, length = 160): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}
