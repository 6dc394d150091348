import { errorTable } from './app-error';

export const approvalError = errorTable({
  'approval-missing': {
    en: [
      'This approval has expired or was already used, so nothing ran this time.',
      'Ask again to get a new one.',
    ],
    zh: ['这次批准已过期或已被使用，本次未执行任何操作。', '请重新询问，以获得新的批准请求。'],
  },
  'approvals-unavailable': {
    en: [
      'Approvals can’t be kept right now, because the server can’t reach Redis. Nothing ran.',
      'Ask again in a little while.',
    ],
    zh: ['服务器暂时连不上 Redis，无法处理批准，未执行任何操作。', '请稍后重新询问。'],
  },
  'invalid-edit': {
    status: 422,
    en: ['The tool can’t take these values, so it has not run.', 'Correct them and approve again.'],
    zh: ['工具不接受这些值，尚未执行。', '请修改后再次批准。'],
  },
});
