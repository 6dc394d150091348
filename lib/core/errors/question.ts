import { errorTable } from './app-error';

export const questionError = errorTable({
  'question-closed': {
    status: 404,
    en: [
      'This question has been answered, or the tool is no longer waiting. Nothing was sent.',
      'If the tool has stopped, retry to be asked again.',
    ],
    zh: [
      '这个问题已被回答，或工具已不再等待，本次未发送任何内容。',
      '如果工具已停止，可点击重试。',
    ],
  },
  'invalid-answer': {
    status: 400,
    en: ['The answer does not fit the form, so it was not sent.', 'Correct it and send it again.'],
    zh: ['填写的内容不符合要求，未发送。', '请修正后重新发送。'],
  },
  'questions-unavailable': {
    status: 503,
    en: [
      'The tool’s question can’t be answered right now, because the server can’t reach Redis.',
      'Try again in a little while.',
    ],
    zh: ['服务器暂时连不上 Redis，无法回答工具的提问。', '请稍后重试。'],
  },
});
