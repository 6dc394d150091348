import { errorTable } from './app-error';

export const approvalError = errorTable({
  'approval-missing': {
    en: [
      'The server has no sure record of this approval. Nothing ran just now, but it may have run earlier.',
      'Check its effect before you ask for it again.',
    ],
    zh: [
      '服务器没有这次批准的可靠记录。刚才未执行任何操作，但它此前可能已经执行过。',
      '再次发起前，请先确认是否已生效。',
    ],
  },
  'outcome-pending': {
    en: [
      'This call was approved and sent, and its outcome is not known yet. It may have run.',
      'Don’t repeat it. This card changes if the outcome arrives.',
    ],
    zh: [
      '此调用已获批准并已发出，结果尚不明确，可能已经执行。',
      '请勿重复执行。收到结果后，此卡片会自动更新。',
    ],
  },
  'outcome-unknown': {
    en: [
      'This call was approved and sent, but it was cut off. It may or may not have run.',
      'Check its effect before you ask for it again.',
    ],
    zh: [
      '此调用已获批准并已发出，但中途中断，无法确定是否已执行。',
      '再次发起前，请先确认是否已生效。',
    ],
  },
  'approval-decided': {
    en: [
      'This had already been decided, on another device or earlier. The card shows what happened.',
      'Retry to have the model go on from there. The call won’t run again.',
    ],
    zh: [
      '此调用已在其他设备上或此前处理过，卡片显示的是实际情况。',
      '点击重试可让模型继续，该调用不会再次执行。',
    ],
  },
  'approval-unsure': {
    en: ['It is not known whether this call ran.', 'Retry to have the model go on, knowing that.'],
    zh: ['无法确定此调用是否已执行。', '点击重试可让模型在知情的前提下继续。'],
  },
  'approval-expired': {
    en: [
      'This was proposed over a day ago, so it has not run.',
      'Check that the values still hold, and approve again.',
    ],
    zh: ['此调用是一天之前提出的，因此尚未执行。', '请确认参数仍然适用，然后再次批准。'],
  },
  'approval-unheard': {
    en: [
      'The server did not answer, so it is not known whether your decision arrived.',
      'Check your network and try again. Your values are kept, and the call runs at most once.',
    ],
    zh: [
      '服务器没有响应，无法确定你的决定是否已送达。',
      '请检查网络后重试。参数已保留，该调用最多只会执行一次。',
    ],
  },
  'ran-elsewhere': {
    en: [
      'Another version of this answer has run a call meanwhile, so this one was not sent.',
      'Approve again only if both should run.',
    ],
    zh: [
      '此回答的另一个版本刚刚执行过调用，因此这一次未发出。',
      '只有在两次都需要执行时，才请再次批准。',
    ],
  },
  'approvals-unavailable': {
    en: [
      'The server can’t reach its record of approvals right now, so this request ran nothing.',
      'Try again in a little while. Whoever runs this chat should check Redis, or DATA_DIR.',
    ],
    zh: [
      '服务器暂时无法读写批准记录，本次请求未执行任何操作。',
      '请稍后重试。管理员可检查 Redis 或 DATA_DIR。',
    ],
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
