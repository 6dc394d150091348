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
  'audit-unavailable': {
    status: 503,
    en: [
      'Nothing ran, because the audit trail can’t be written: the database is not available.',
      'Your values are kept. Approve again when it is back.',
    ],
    zh: [
      '数据库暂时不可用，无法写入审计记录，因此未执行任何操作。',
      '参数已保留，恢复后请再次批准。',
    ],
  },
  'approval-source-down': {
    status: 503,
    en: [
      '{source} is not available, so nothing ran. {causeEn}',
      'Your values are kept. Approve again when it is back.',
    ],
    zh: ['{source} 暂时不可用，未执行任何操作。{causeZh}', '参数已保留，恢复后请再次批准。'],
  },
  'approval-tool-off': {
    status: 409,
    en: [
      'This tool is not offered in this chat now, so nothing ran.',
      'Turn it on in Settings, with a model that can use tools, and approve again. Or deny it.',
    ],
    zh: [
      '这个对话目前未启用此工具，未执行任何操作。',
      '请在设置中启用它，并选择支持工具的模型，然后再次批准；也可以拒绝。',
    ],
  },
  /** Its `detail` is the arguments as the tool reads them, in JSON. */
  'edit-tidied': {
    status: 422,
    en: [
      'The tool reads some of these values differently, so it has not run.',
      'The form now shows them as it reads them. Check them and approve again.',
    ],
    zh: ['工具会调整其中一些值，因此尚未执行。', '表单已显示调整后的值，请核对后再次批准。'],
  },
  'invalid-edit': {
    status: 422,
    en: ['The tool can’t take these values, so it has not run.', 'Correct them and approve again.'],
    zh: ['工具不接受这些值，尚未执行。', '请修改后再次批准。'],
  },
});
