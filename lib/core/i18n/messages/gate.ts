import { defineMessages } from '../define-messages';

export const gateMessages = defineMessages({
  en: {
    askTitle: 'Enter the access code',
    askHint: 'This chat is private. You only need to enter the code once.',
    code: 'Access code',
    enter: 'Continue',
    closedTitle: 'This chat isn’t open yet',
  },
  zh: {
    askTitle: '请输入访问码',
    askHint: '本应用不对外公开，访问码只需输入一次。',
    code: '访问码',
    enter: '进入',
    closedTitle: '本应用尚未开放',
  },
});
