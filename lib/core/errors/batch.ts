import { errorTable } from './app-error';

export const batchError = errorTable({
  'batch-tool-unknown': {
    en: [
      '{tool} is not a tool that can be called for each row.',
      'Name one of this conversation’s other tools.',
    ],
    zh: ['{tool} 不能逐行调用。', '请选择本对话中的其他工具。'],
  },
  'batch-no-rows': {
    en: ['The query gave no rows, so nothing was called.', 'Check its filter.'],
    zh: ['查询没有返回任何行，因此未发起调用。', '请检查筛选条件。'],
  },
  'batch-too-large': {
    en: [
      'The query gave over {rows} rows or {megabytes} MB, so nothing was called.',
      'Take fewer rows or columns at a time.',
    ],
    zh: [
      '查询结果超过 {rows} 行或 {megabytes} MB，因此未发起调用。',
      '请减少一次处理的行数或列数。',
    ],
  },
  'batch-no-argument': {
    en: [
      'No column is named as a parameter of {tool}, so every call would be the same.',
      'Use AS to name columns after its parameters: {parameters}.',
    ],
    zh: [
      '没有任何列与 {tool} 的参数同名，每次调用都会相同。',
      '请用 AS 把列命名为它的参数：{parameters}。',
    ],
  },
  'batch-all-invalid': {
    en: [
      'No row makes valid arguments for {tool}, so nothing was called.',
      'Correct the columns or "arguments".',
    ],
    zh: ['没有任何一行能构成 {tool} 的有效参数，因此未发起调用。', '请修正列或 "arguments"。'],
  },
  'batch-missing': {
    status: 409,
    en: [
      'The server has no sure record of these rows, so nothing ran just now.',
      'Check in the service which of them have run, then ask again for the rest.',
    ],
    zh: [
      '服务器没有这些行的可靠记录，刚才未执行任何操作。',
      '请先在服务中确认哪些已执行，再对其余的重新发起。',
    ],
  },
  'not-read-only': {
    status: 403,
    en: [
      '{tool} may change something, so it can’t be run this way.',
      'Ask the model for it, and approve the call.',
    ],
    zh: ['{tool} 可能会修改数据，不能以这种方式运行。', '请让模型发起调用，再由你批准。'],
  },
});
