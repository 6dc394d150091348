import { errorTable } from './app-error';

export const replayError = errorTable({
  'replay-missing': {
    en: ['This link holds no replay.', 'Ask for the whole link, with everything after the #.'],
    zh: ['这个链接里没有回放内容。', '请索取完整的链接，包括 # 之后的全部内容。'],
  },
  'replay-damaged': {
    en: [
      'This replay is damaged or was cut short.',
      'Some apps shorten long links. Ask for it as an HTML file instead.',
    ],
    zh: ['这段回放已损坏或不完整。', '有些应用会截断长链接，可以请对方改发 HTML 文件。'],
  },
  'replay-too-large': {
    en: [
      'This replay unpacks to more than {megabytes} MB, or has too many steps, so it was not opened.',
      'Ask for a shorter one.',
    ],
    zh: [
      '这段回放解压后超过 {megabytes} MB，或步骤过多，因此没有打开。',
      '请对方分享一段较短的对话。',
    ],
  },
  'replay-too-new': {
    en: [
      'This replay was made by a newer version of the app.',
      'Ask for it as an HTML file instead.',
    ],
    zh: ['这段回放来自更新版本的应用。', '可以请对方改发 HTML 文件。'],
  },
  'too-long-to-share': {
    en: [
      'This conversation is too long to share as a replay.',
      'Export it as JSON or Markdown instead.',
    ],
    zh: ['这段对话太长，无法作为回放分享。', '可以改为导出 JSON 或 Markdown。'],
  },
  'player-unavailable': {
    en: [
      'The offline player could not be fetched from the server.',
      'Check your network, then try again.',
    ],
    zh: ['无法从服务器获取离线播放器。', '请检查网络后重试。'],
  },
});
