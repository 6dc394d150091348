import { defineMessages } from '../define-messages';

/** The words about files that are in the first load. The rest are in attachments.ts. */
export const attachMessages = defineMessages({
  en: {
    attach: 'Attach files',
    unsent: (names: string[]) =>
      `The model did not have the data of ${names.join(', ')}: it was too much to send again, or is gone from this browser. Start a new chat with only what you need.`,
  },
  zh: {
    attach: '添加文件',
    unsent: (names) =>
      `模型没有拿到 ${names.join('、')} 的数据：数据过大无法重新发送，或已不在此浏览器中。请新建对话，只添加需要的内容。`,
  },
});
