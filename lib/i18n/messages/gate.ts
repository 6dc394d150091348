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
    askHint: '这是一个私有聊天，访问码只需输入一次。',
    code: '访问码',
    enter: '进入',
    closedTitle: '此聊天尚未开放',
  },
});
