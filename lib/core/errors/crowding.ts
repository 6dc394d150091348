import { errorTable } from './app-error';

export const crowdingError = errorTable({
  'tools-crowd-context': {
    status: 413,
    en: [
      'The tools crowd the model’s context: they take about {tokens} of {room} tokens.',
      'Turn some off in the settings, or list only those you need in a source’s "include".',
    ],
    zh: [
      '工具占用了过多的上下文：约 {tokens} 个 token，总共只有 {room} 个。',
      '请在设置中关闭部分工具，或在来源的 "include" 中只列出需要的工具。',
    ],
  },
});
