import { defineMessages } from '../define-messages';

export const settingsMessages = defineMessages({
  en: {
    title: 'Settings for this conversation',
    model: 'Model',
    usesTools: 'Uses tools',
    noTools: 'No tools',
    instructions: 'Instructions',
    instructionsHint: 'For example: keep answers short, and use Fahrenheit.',
    temperature: 'Temperature',
    precise: 'Precise',
    varied: 'Varied',
    tools: 'Tools',
    toolsUnavailable: 'This model can’t use tools.',
    demoIgnores: 'The scripted demo model ignores instructions and temperature.',
    done: 'Done',
  },
  zh: {
    title: '此对话的设置',
    model: '模型',
    usesTools: '支持工具',
    noTools: '不支持工具',
    instructions: '自定义指令',
    instructionsHint: '例如：回答尽量简短，温度用华氏度。',
    temperature: '随机性（temperature）',
    precise: '严谨',
    varied: '发散',
    tools: '工具',
    toolsUnavailable: '此模型不能使用工具。',
    demoIgnores: '脚本演示模型会忽略自定义指令和随机性。',
    done: '完成',
  },
});
