import { defineMessages } from '../define-messages';

export const inspectorMessages = defineMessages({
  en: {
    title: 'Inspector',
    timeline: 'Timeline',
    noSteps: 'The model has not been called.',
    phases: {
      model: 'Waiting for the model',
      stalled: 'The model stalled',
      reasoning: 'Reasoning',
      writing: 'Writing arguments',
      waiting: 'Waiting for a person',
      running: 'Running',
      answering: 'Answering',
    },
    step: (number: number) => `Step ${number}`,
    request: 'Request',
    attempt: (number: number) => `Request, attempt ${number}`,
    notRecorded: 'The request isn’t recorded in this browser.',
    demoRequest:
      'The scripted demo model answered this inside the server. The curl and Python versions send it to Infly.',
    copyAs: (format: string) => `Copy as ${format}`,
    repaired: 'Repaired:',
    fragments: (count: number) => (count === 1 ? '1 fragment' : `${count} fragments`),
  },
  zh: {
    title: '检查器',
    timeline: '时间线',
    noSteps: '尚未调用模型。',
    phases: {
      model: '等待模型',
      stalled: '模型停顿',
      reasoning: '思考',
      writing: '生成参数',
      waiting: '等待批准',
      running: '执行',
      answering: '回答',
    },
    step: (number: number) => `第 ${number} 步`,
    request: '请求',
    attempt: (number: number) => `请求（第 ${number} 次尝试）`,
    notRecorded: '此浏览器中没有这次请求的记录。',
    demoRequest: '这次请求由服务器内的脚本演示模型应答。curl 和 Python 版本会把它发给 Infly。',
    copyAs: (format: string) => `复制为 ${format}`,
    repaired: '已修复：',
    fragments: (count: number) => `${count} 个片段`,
  },
});
