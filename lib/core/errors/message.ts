import { errorTable } from './app-error';

/** Errors that the browser can raise by itself. */
export const messageError = errorTable({
  'message-too-long': {
    status: 413,
    en: [
      'This message is too long for the model: about {tokens} tokens, with room for {budget}.',
      'Shorten it, or send it in parts.',
    ],
    zh: [
      '这条消息太长了：约 {tokens} 个 token，模型最多容纳 {budget} 个。',
      '请精简内容，或分几次发送。',
    ],
  },
  'connection-lost': {
    en: ['The connection to the server was lost.', 'Check your network, then retry.'],
    zh: ['与服务器的连接中断了。', '请检查网络后重试。'],
  },
  'server-refused': {
    en: ['The server answered with HTTP {status}.', 'Wait a moment, then retry.'],
    zh: ['服务器返回了 HTTP {status}。', '请稍后重试。'],
  },
});
