import { errorTable } from './app-error';

export const fileError = errorTable({
  'attachment-too-large': {
    status: 413,
    en: ['The file is larger than {megabytes} MB.', 'Split it, or keep only the part you need.'],
    zh: ['文件超过 {megabytes} MB。', '请拆分文件，或只保留需要的部分。'],
  },
  'attachment-image-too-large': {
    status: 413,
    en: ['The image is larger than {megabytes} MB.', 'Crop it, or save it at a smaller size.'],
    zh: ['图片超过 {megabytes} MB。', '请裁剪图片，或另存为更小的尺寸。'],
  },
  'attachment-too-many-rows': {
    status: 413,
    en: ['A table in the file has more than {limit} rows.', 'Filter it, or split it into files.'],
    zh: ['文件中的表格超过 {limit} 行。', '请先筛选，或拆分成多个文件。'],
  },
  'attachment-too-many-columns': {
    status: 413,
    en: ['A table in the file has more than {limit} columns.', 'Keep only the columns you need.'],
    zh: ['文件中的表格超过 {limit} 列。', '请只保留需要的列。'],
  },
  'attachment-too-many-cells': {
    status: 413,
    en: ['The file has more than {limit} cells.', 'Keep only the sheets and columns you need.'],
    zh: ['文件中的单元格超过 {limit} 个。', '请只保留需要的工作表和列。'],
  },
  'attachment-too-many-tables': {
    status: 413,
    en: ['The file has more than {limit} sheets or tables.', 'Keep only the ones you need.'],
    zh: ['文件中的工作表或表格超过 {limit} 个。', '请只保留需要的部分。'],
  },
  'attachment-too-many-pages': {
    status: 413,
    en: ['The PDF has more than {limit} pages.', 'Save the pages you need as a new PDF.'],
    zh: ['PDF 超过 {limit} 页。', '请将需要的页面另存为新的 PDF。'],
  },
  'attachment-unpacks-too-large': {
    status: 413,
    en: [
      'The file is compressed, and unpacks to more than {megabytes} MB.',
      'Save the part you need as a new file.',
    ],
    zh: ['文件解压后超过 {megabytes} MB。', '请将需要的部分另存为新文件。'],
  },
  'attachment-too-complex': {
    status: 422,
    en: [
      'The file takes too much time or memory to read.',
      'Save the part you need as a new file.',
    ],
    zh: ['读取该文件所需的时间或内存过多。', '请将需要的部分另存为新文件。'],
  },
  'attachment-reader-failed': {
    en: [
      'The server’s reader for this kind of file did not start.',
      'Tell its owner, or attach the text instead.',
    ],
    zh: ['服务器上读取此类文件的组件未能启动。', '请告知管理员，或改为上传文本。'],
  },
  'attachment-empty': {
    status: 422,
    en: ['The file has no text or data in it.', 'Check that it is the right file, and was saved.'],
    zh: ['文件中没有文字或数据。', '请确认选对了文件，且内容已保存。'],
  },
  'attachment-scanned': {
    status: 422,
    en: [
      'The PDF has no text to read: its pages are scans or pictures.',
      'Run text recognition (OCR) on it first, or attach the original document.',
    ],
    zh: [
      'PDF 中没有可读取的文字，页面是扫描件或图片。',
      '请先进行文字识别（OCR），或上传原始文档。',
    ],
  },
  'attachment-encrypted': {
    status: 422,
    en: ['The file is protected by a password.', 'Save a copy without the password.'],
    zh: ['文件已加密。', '请另存一份不带密码的副本。'],
  },
  'attachment-damaged': {
    status: 422,
    en: ['The file is damaged or incomplete.', 'Download or save it again.'],
    zh: ['文件已损坏或不完整。', '请重新下载或保存。'],
  },
  'attachment-old-format': {
    status: 415,
    en: [
      'The file is in an old Office format, such as .xls or .doc.',
      'Open it, and save it as .xlsx or .docx.',
    ],
    zh: ['这是旧版 Office 格式（如 .xls、.doc）。', '请打开后另存为 .xlsx 或 .docx。'],
  },
  'attachment-unsupported': {
    status: 415,
    en: [
      'This kind of file can’t be read.',
      'Attach CSV, xlsx, JSON, PDF, docx, text, or a PNG, JPEG, GIF or WebP image.',
    ],
    zh: [
      '无法读取这种文件。',
      '请上传 CSV、xlsx、JSON、PDF、docx、文本，或 PNG、JPEG、GIF、WebP 图片。',
    ],
  },
  'attachment-unknown-encoding': {
    status: 422,
    en: [
      'The file’s text encoding is unknown, or changes partway.',
      'Save it as UTF-8 (in Excel: “CSV UTF-8”).',
    ],
    zh: [
      '无法识别文件的文字编码，或文件中混用了多种编码。',
      '请另存为 UTF-8（Excel 中选“CSV UTF-8”）。',
    ],
  },
  'attachment-open-quote': {
    status: 422,
    en: [
      'A quotation mark in row {line} is not closed properly, so the rows after it can’t be told apart.',
      'Close or remove it, or export the file again.',
    ],
    zh: [
      '第 {line} 行的引号没有正确闭合，无法区分之后的各行。',
      '请补全或删除该引号，或重新导出文件。',
    ],
  },
  'attachment-ragged-row': {
    status: 422,
    en: [
      'Row {line} has {found} values, but the header has {expected}, so they may be in the wrong columns.',
      'Put quotation marks around any value that holds the separator, or save the file as xlsx.',
    ],
    zh: [
      '第 {line} 行有 {found} 个值，而表头只有 {expected} 列，数据可能错位。',
      '请给含分隔符的值加上引号，或将文件另存为 xlsx。',
    ],
  },
  'attachment-bad-json': {
    status: 422,
    en: [
      'The file is not valid JSON.',
      'Export it again, or rename it to .txt to attach it as text.',
    ],
    zh: ['文件不是有效的 JSON。', '请重新导出，或改名为 .txt 后作为文本上传。'],
  },
});
