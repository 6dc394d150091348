import { defineMessages } from '../define-messages';

export const rehearsalMessages = defineMessages({
  en: {
    title: 'Save as test',
    choose: 'Tick the arguments that the model must get right.',
    noCalls: 'No tool was called, so the test passes only when none is.',
    howTo: 'Append this to evals/cases.yaml, then run npm run eval.',
    download: 'Download',
  },
  zh: {
    title: '保存为测试',
    choose: '勾选模型必须写对的参数。',
    noCalls: '本轮没有调用工具，因此只有不调用任何工具才算通过。',
    howTo: '把以下内容追加到 evals/cases.yaml，然后运行 npm run eval。',
    download: '下载',
  },
});
