import { defineMessages } from '../define-messages';

export const presenterMessages = defineMessages({
  en: {
    ask: 'Ask this prompt',
    previous: 'Previous prompt',
    skip: 'Skip this prompt',
    finished: 'That was the last prompt.',
    rehearsed: 'Rehearsed',
    keys: '→ or Page Down asks the next prompt · ← or Page Up goes back · S slow motion · R plays the rehearsed recording',
    slow: 'Slow motion',
    slowLabel: 'Slow motion: shown slower than it arrives',
    type: 'Type a question',
    editPrompts: 'Edit prompts',
    prompts: 'Prepared prompts',
    promptsHint:
      'One prompt a line, kept in this browser. Ask each once beforehand: its latest good answer becomes its rehearsed recording.',
    done: 'Done',
    restart: 'Start over',
    exit: 'Stop presenting',
    playRecording: 'Play the rehearsed recording (R)',
    backToLive: 'Back to the live chat',
  },
  zh: {
    ask: '提出这个问题',
    previous: '上一个问题',
    skip: '跳过这个问题',
    finished: '准备的问题已全部问完。',
    rehearsed: '已排练',
    keys: '→ 或 Page Down 提出下一个问题 · ← 或 Page Up 返回 · S 慢放 · R 播放排练录像',
    slow: '慢放',
    slowLabel: '慢放中：显示速度慢于实际',
    type: '输入问题',
    editPrompts: '编辑问题',
    prompts: '准备的问题',
    promptsHint:
      '每行一个问题，保存在此浏览器中。演示前先各问一遍，最近一次成功的回答就是它的排练录像。',
    done: '完成',
    restart: '从头开始',
    exit: '退出演示',
    playRecording: '播放排练录像（R）',
    backToLive: '回到实时对话',
  },
});
