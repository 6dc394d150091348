import { errorTable } from './app-error';

export const dataError = errorTable({
  'sql-failed': {
    en: [
      'The query failed.',
      'Correct the SQL, using only the tables and columns listed, and run it again.',
    ],
    zh: ['查询失败。', '请更正 SQL，只使用列出的表和列，然后重新运行。'],
  },
  'sql-not-a-query': {
    en: [
      'Only one statement that reads can run.',
      'Write a single SELECT. Its result becomes a new table.',
    ],
    zh: ['只能运行一条只读语句。', '请写一条 SELECT，它的结果会成为一张新表。'],
  },
  'sql-too-slow': {
    en: ['The query was stopped after {seconds} seconds.', 'Check its joins, or filter first.'],
    zh: ['查询运行了 {seconds} 秒，已被终止。', '请检查连接条件，或先筛选再查询。'],
  },
  'sql-too-large': {
    en: [
      'The query’s result is over {rows} rows or {megabytes} MB.',
      'Aggregate or filter it, or select fewer columns.',
    ],
    zh: ['查询结果超过了 {rows} 行或 {megabytes} MB。', '请先汇总或筛选，或少选几列。'],
  },
  'sql-engine-stopped': {
    en: [
      'The SQL engine stopped in this query, most likely for lack of memory.',
      'Try a query that builds less. The server’s log has any other cause.',
    ],
    zh: [
      'SQL 引擎在这次查询中停止了，多半是内存不足。',
      '请换一个更轻量的查询；其他原因见服务器日志。',
    ],
  },
  'result-too-complex': {
    en: ['This result is too large or too complex to read.', 'Ask for less at a time.'],
    zh: ['这个结果过大或过于复杂，无法读取。', '请减少一次查询的内容。'],
  },
  'data-gone': {
    status: 404,
    en: [
      '{name} is no longer on the server, and could not be sent again.',
      'Call the tool that brought it again, or ask the user to attach the file again. On Vercel, large tables need Redis to last.',
    ],
    zh: [
      '{name} 已不在服务器上，也无法重新发送。',
      '请重新调用带来它的工具，或重新上传文件。在 Vercel 上，较大的表需要 Redis 才能保留。',
    ],
  },
  'data-share-full': {
    status: 429,
    en: [
      'You have sent {megabytes} MB of files and tables within an hour, which is the limit.',
      'Try again later.',
    ],
    zh: ['你在一小时内发送的文件和表已达到 {megabytes} MB 的上限。', '请稍后重试。'],
  },
  'data-needed': {
    status: 409,
    en: [
      'The server lacks some of this conversation’s files or results.',
      'Send them with the request.',
    ],
    zh: ['服务器缺少此对话中的部分文件或结果。', '请随请求一起发送。'],
  },
  'no-such-document': {
    en: ['There is no document {name}.', 'The documents are: {names}.'],
    zh: ['没有名为 {name} 的文档。', '现有文档：{names}。'],
  },
  'no-such-file': {
    en: ['No file named {name} is attached.', 'The attached files are: {names}.'],
    zh: ['没有名为 {name} 的附件。', '现有附件：{names}。'],
  },
  'file-not-inline': {
    status: 400,
    en: [
      '{name} was sent as an address, which the server does not fetch.',
      'Send the file as a data URL.',
    ],
    zh: ['{name} 是以网址形式发送的，服务器不会去下载。', '请以 data URL 的形式发送文件。'],
  },
  'model-takes-no-images': {
    status: 400,
    en: [
      '{model} can’t see images.',
      'Choose a model that has "images": true, or remove the image.',
    ],
    zh: ['{model} 无法查看图片。', '请选择设置了 "images": true 的模型，或移除图片。'],
  },
  'pages-not-read-only': {
    en: ['{tool} is not a read-only tool, so its pages can’t be gathered.', 'Call it by itself.'],
    zh: ['{tool} 不是只读工具，不能批量获取分页。', '请单独调用它。'],
  },
  'pages-no-list': {
    en: [
      '{tool} did not answer with a list of records.',
      'Call it by itself to see what it gives.',
    ],
    zh: ['{tool} 返回的不是记录列表。', '请单独调用它，查看返回的内容。'],
  },
});
