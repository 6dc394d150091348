import { errorTable } from '@/lib/core/errors/app-error';

/** What the page finds wrong with a file by itself. */
export const attachError = errorTable({
  'attachment-one-too-many': {
    en: [
      'A message holds at most {limit} files.',
      'Remove one, or attach this to the next message.',
    ],
    zh: ['每条消息最多添加 {limit} 个文件。', '请移除一个文件，或随下一条消息发送。'],
  },
  'attachments-too-large': {
    en: [
      'With this file, the message’s files would be over {megabytes} MB together.',
      'Remove one, or keep only the parts you need.',
    ],
    zh: [
      '加上该文件后，这条消息的文件合计超过 {megabytes} MB。',
      '请移除一个文件，或只保留需要的部分。',
    ],
  },
  'attachment-image-unseen': {
    en: [
      'This model can’t see images.',
      'Choose one that can in Settings, or attach the text instead.',
    ],
    zh: ['当前模型无法查看图片。', '请在设置中选择支持图片的模型，或改为上传文本。'],
  },
  'attachment-unreadable': {
    en: [
      'The browser could not open this. It may be a folder, or have been moved.',
      'Choose the file again.',
    ],
    zh: ['浏览器无法打开它，可能是文件夹，或已被移动。', '请重新选择文件。'],
  },
  'table-gone': {
    en: [
      'Only this table’s first rows are here: the rest did not reach this browser.',
      'Ask again to fetch it anew. On Vercel, a table this large needs Redis.',
    ],
    zh: [
      '这里只有这张表的前几行，其余部分未能传到此浏览器。',
      '请重新提问以再次获取。在 Vercel 上，这么大的表需要 Redis。',
    ],
  },
  'table-unreadable': {
    en: ['The browser could not read this table.', 'Check the connection, and reload the page.'],
    zh: ['浏览器无法读取这张表。', '请检查网络后刷新页面。'],
  },
  'attachment-gone': {
    en: ['This file is no longer stored in this browser.', 'Attach it again.'],
    zh: ['此浏览器中已没有该文件。', '请重新添加。'],
  },
});
