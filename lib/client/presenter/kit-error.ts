import { errorTable } from '@/lib/core/errors/app-error';

export const kitError = errorTable({
  'not-a-kit': {
    en: [
      'This file is not a whole demo kit, so nothing was changed.',
      'Choose a file that Export kit made, or export it again.',
    ],
    zh: [
      '此文件不是完整的演示包，未做任何更改。',
      '请选择通过“导出演示包”得到的文件，或重新导出。',
    ],
  },
  'kit-too-new': {
    en: [
      'This kit is from a newer version of the app, so nothing was changed.',
      'Update this deployment first.',
    ],
    zh: ['此演示包来自更新的版本，未做任何更改。', '请先升级此部署。'],
  },
  'kit-too-large': {
    en: [
      'A demo kit holds at most {prompts} prompts and {megabytes} MB. Nothing was changed.',
      'Leave some prompts out, then export it again.',
    ],
    zh: [
      '演示包最多包含 {prompts} 个问题，且不能超过 {megabytes} MB。未做任何更改。',
      '请删去部分问题后重新导出。',
    ],
  },
  'kit-not-stored': {
    en: [
      'The browser’s storage is full or unavailable, so nothing was changed.',
      'Free some space and try again.',
    ],
    zh: ['浏览器存储已满或不可用，未做任何更改。', '请释放空间后重试。'],
  },
  'no-recording': {
    en: ['This question has no recording.', 'Retry it, or go on to the next prompt.'],
    zh: ['这个问题没有排练回放。', '请重试，或继续下一个问题。'],
  },
});
