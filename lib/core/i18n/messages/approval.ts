import { defineMessages } from '../define-messages';

type Wordings = Record<string, (rule: string) => string>;

const EN_FAULTS: Wordings = {
  required: () => 'This is required.',
  type: (type) =>
    type.includes('integer')
      ? 'Enter a whole number.'
      : type.includes('number')
        ? 'Enter a number.'
        : 'Enter a value of the right kind.',
  minimum: (limit) => `Must be ${limit} or more.`,
  maximum: (limit) => `Must be ${limit} or less.`,
  exclusiveMinimum: (limit) => `Must be more than ${limit}.`,
  exclusiveMaximum: (limit) => `Must be less than ${limit}.`,
  minLength: (limit) => `Needs at least ${limit} characters.`,
  maxLength: (limit) => `Can have at most ${limit} characters.`,
  minItems: (limit) => `Needs at least ${limit}.`,
  maxItems: (limit) => `Can have at most ${limit}.`,
  format: (format) => `Must be a valid ${format}.`,
  pattern: () => 'This isn’t in the form that the tool expects.',
};

const ZH_FAULTS: Wordings = {
  required: () => '此项必填。',
  type: (type) =>
    type.includes('integer')
      ? '请输入整数。'
      : type.includes('number')
        ? '请输入数字。'
        : '值的类型不对。',
  minimum: (limit) => `不能小于 ${limit}。`,
  maximum: (limit) => `不能大于 ${limit}。`,
  exclusiveMinimum: (limit) => `必须大于 ${limit}。`,
  exclusiveMaximum: (limit) => `必须小于 ${limit}。`,
  minLength: (limit) => `至少需要 ${limit} 个字符。`,
  maxLength: (limit) => `最多 ${limit} 个字符。`,
  minItems: (limit) => `至少需要 ${limit} 项。`,
  maxItems: (limit) => `最多 ${limit} 项。`,
  format: (format) => `必须是有效的 ${format} 格式。`,
  pattern: () => '格式不符合工具的要求。',
};

export const approvalMessages = defineMessages({
  en: {
    approve: 'Approve',
    deny: 'Deny',
    hint: 'Nothing runs until you approve. You can edit the values first.',
    edited: 'It will run with your values, and the model will be told.',
    fixFirst: 'Correct the marked fields to approve.',
    alreadyRan: 'This tool already ran in another version of this conversation, with:',
    mayHaveRun: 'This tool may already have run in another version of this conversation, with:',
    optionalFields: (count: number) => `${count} optional ${count === 1 ? 'field' : 'fields'}`,
    addRow: 'Add',
    remove: (name: string) => `Remove ${name}`,
    fault: (keyword: string, rule: string) =>
      EN_FAULTS[keyword]?.(rule) ?? 'The tool doesn’t accept this value.',
  },
  zh: {
    approve: '批准',
    deny: '拒绝',
    hint: '批准后才会执行，你可以先修改参数。',
    edited: '将按你修改后的参数执行，并告知模型。',
    fixFirst: '请先修正标出的字段。',
    alreadyRan: '此工具已在这个对话的另一个版本中执行过，参数如下：',
    mayHaveRun: '此工具可能已在这个对话的另一个版本中执行过，参数如下：',
    optionalFields: (count: number) => `${count} 个可选字段`,
    addRow: '添加',
    remove: (name: string) => `移除${name}`,
    fault: (keyword: string, rule: string) => ZH_FAULTS[keyword]?.(rule) ?? '工具不接受这个值。',
  },
});
