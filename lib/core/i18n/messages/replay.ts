import { defineMessages } from '../define-messages';

export const replayMessages = defineMessages({
  en: {
    replay: 'Replay',
    label: 'Replay, not live',
    supplied:
      'This recording was supplied by whoever sent it to you, and hasn’t been verified. No model or tool is running.',
    cannotPlay: 'This replay can’t be played',
    play: 'Play',
    pause: 'Pause',
    playAgain: 'Play again',
    stepBack: 'Previous fragment',
    stepForward: 'Next fragment',
    position: 'Position',
    speed: 'Speed',
    shareTitle: 'Share a replay',
    included: 'What is included',
    includes: (title: string, turns: number) =>
      `The title “${title}” and ${turns === 1 ? 'this question with its answer' : `these ${turns} questions with their answers`}, tool arguments, results, timing and cost.`,
    calls: (count: number) => (count === 0 ? '' : count === 1 ? '1 call' : `${count} calls`),
    firstWritten: 'Also shown, the arguments before they were changed:',
    includeReasoning: 'Include the model’s reasoning, which may quote its instructions',
    exactData: 'The exact data that is shared',
    leftOut:
      'Left out: instructions, requests to the model, its provider’s error text, progress messages, tool descriptions, and other versions of these messages.',
    filesLeftOut:
      'Attached files are not shared: only their names, and what the cards and answers show of them.',
    redact: 'Redact',
    redactHint: 'Names, numbers or any other text to take out, one a line',
    redacted: (count: number) =>
      `${count === 1 ? '1 value is' : `${count} values are`} replaced with ███ throughout, and any pictures are left out.`,
    notFound: (values: string[]) => `Not found: ${values.join(', ')}`,
    reach: {
      computer: 'This link opens only on this computer. To show anyone else, send the file.',
      network:
        'This link opens only on your own network. To show anyone outside it, send the file.',
    },
    link: 'Link',
    copyLink: 'Copy link',
    linkHint:
      'The replay is in the link itself. Nothing is stored on the server, and no access code is needed.',
    linkTooLong: 'This conversation is too long for a link. Send the file instead.',
    file: 'Offline file',
    fileHint: 'One HTML file that plays from disk, with no network.',
    downloadFile: 'Download HTML',
  },
  zh: {
    replay: '回放',
    label: '回放，非实时',
    supplied: '这段回放由发送者提供，内容未经核实。当前没有运行任何模型或工具。',
    cannotPlay: '无法播放这段回放',
    play: '播放',
    pause: '暂停',
    playAgain: '重新播放',
    stepBack: '上一个片段',
    stepForward: '下一个片段',
    position: '播放进度',
    speed: '播放速度',
    shareTitle: '分享回放',
    included: '包含的内容',
    includes: (title: string, turns: number) =>
      `标题“${title}”，以及下面 ${turns} 个问题的回答、工具参数、结果、耗时和费用。`,
    calls: (count: number) => (count === 0 ? '' : `${count} 次调用`),
    firstWritten: '回放中还会出现修改前的参数：',
    includeReasoning: '包含模型的思考过程（其中可能引用指令）',
    exactData: '将被分享的原始数据',
    leftOut:
      '不包含：指令、发给模型的请求、模型服务的报错原文、进度消息、工具说明，以及这些消息的其他版本。',
    filesLeftOut: '附件本身不会被分享，只包含文件名，以及卡片和回答中引用的内容。',
    redact: '脱敏',
    redactHint: '要隐去的姓名、数字或其他文字，每行一个',
    redacted: (count: number) => `已将 ${count} 项内容全部替换为 ███，图片也不会被分享。`,
    notFound: (values: string[]) => `未找到：${values.join('、')}`,
    reach: {
      computer: '此链接只能在这台电脑上打开。要给别人看，请发送文件。',
      network: '此链接只能在内网打开。要给外部的人看，请发送文件。',
    },
    link: '链接',
    copyLink: '复制链接',
    linkHint: '回放内容就在链接里，服务器不保存任何数据，打开时也无需访问码。',
    linkTooLong: '这段对话太长，放不进链接，请改发文件。',
    file: '离线文件',
    fileHint: '单个 HTML 文件，无需联网即可播放。',
    downloadFile: '下载 HTML',
  },
});
