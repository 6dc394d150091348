import { defineMessages } from '../define-messages';

export const saveTestMessages = defineMessages({
  en: {
    title: 'Save as test',
    choose: 'Tick the arguments that the model must get right.',
    noCalls: 'No tool was called, so the test passes only when none is.',
    result: 'Result',
    answer: 'Answer holds',
    invalid:
      'The model made an invalid call here. The test passes only when it gets the call right at once.',
    madeUp:
      'The model called a tool that doesn’t exist, so this answer says nothing about what is right. Regenerate it, or write the case by hand.',
    withFiles: 'Put the attached files in the same folder.',
    howTo: 'Append this to evals/cases.yaml, then run npm run eval.',
    download: 'Download',
  },
  zh: {
    title: '保存为测试',
    choose: '勾选模型必须写对的参数。',
    noCalls: '本轮没有调用工具，因此只有不调用任何工具才算通过。',
    result: '结果',
    answer: '回答应包含',
    invalid: '模型在本轮有无效调用。只有一次就调用正确，测试才算通过。',
    madeUp: '模型调用了不存在的工具，无法据此生成测试。请重新生成回答，或手动编写用例。',
    withFiles: '请把附件放在同一目录下。',
    howTo: '把以下内容追加到 evals/cases.yaml，然后运行 npm run eval。',
    download: '下载',
  },
});
