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
  multipleOf: (step) => `Must be a multiple of ${step}.`,
  minProperties: (limit) => `Needs at least ${limit} set.`,
  maxProperties: (limit) => `Can have at most ${limit} set.`,
  uniqueItems: () => 'The same item is here twice.',
  uniqueKeys: () => 'This key is here twice.',
  namedKeys: () => 'Enter a key.',
  exact: () => 'This can’t be sent exactly as it is written.',
  false: () => 'The tool has no such field.',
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
  multipleOf: (step) => `必须是 ${step} 的倍数。`,
  minProperties: (limit) => `至少需要设置 ${limit} 项。`,
  maxProperties: (limit) => `最多设置 ${limit} 项。`,
  uniqueItems: () => '存在重复的项。',
  uniqueKeys: () => '键名重复。',
  namedKeys: () => '请输入键名。',
  exact: () => '这个值无法原样精确发送。',
  false: () => '工具没有这个字段。',
  pattern: () => '格式不符合工具的要求。',
};

export const approvalMessages = defineMessages({
  en: {
    approve: 'Approve',
    deny: 'Deny',
    denyAll: 'Deny all',
    approveAll: 'Approve all',
    waitingCount: (count: number) =>
      `${count} calls are waiting. Each runs with the values in its form.`,
    hint: 'Nothing runs until you approve. You can edit the values first.',
    edited: 'It will run with your values, and the model will be told.',
    fixFirst: 'Correct the marked fields to approve.',
    alreadyRan: 'This tool already ran in another version of this conversation, with:',
    mayHaveRun: 'This tool may already have run in another version of this conversation, with:',
    undoEdits: 'Undo edits',
  },
  zh: {
    approve: '批准',
    deny: '拒绝',
    denyAll: '全部拒绝',
    approveAll: '全部批准',
    waitingCount: (count: number) => `有 ${count} 个调用等待批准，将按各自表单中的值执行。`,
    hint: '批准后才会执行，你可以先修改参数。',
    edited: '将按你修改后的参数执行，并告知模型。',
    fixFirst: '请先修正标出的字段。',
    alreadyRan: '此工具已在这个对话的另一个版本中执行过，参数如下：',
    mayHaveRun: '此工具可能已在这个对话的另一个版本中执行过，参数如下：',
    undoEdits: '撤销修改',
  },
});

/** Names the values that would be invisible, or mere code, if they were written out. */
const namer = (names: Record<string, string>) => (value: unknown) => {
  const json = JSON.stringify(value);
  return names[json] ?? (typeof value === 'string' ? value : json);
};

export const formMessages = defineMessages({
  en: {
    values: 'Values',
    notSet: 'Not set',
    nameOf: namer({ true: 'Yes', false: 'No', '""': 'Empty text' }),
    defaultApplies: (value: string) => `Not set, so the default applies: ${value}`,
    defaultIs: (value: string) => `Default: ${value}`,
    set: (name: string) => `Set ${name}`,
    setTo: (name: string, value: string) => `Set ${name} to ${value}`,
    clear: (name: string) => `Clear ${name}`,
    remove: (name: string) => `Remove ${name}`,
    add: (name: string) => `Add ${name}`,
    addTo: (name: string) => `Add to ${name}`,
    addItem: 'Add item',
    addEntry: 'Add entry',
    showMore: (count: number) => `Show ${count} more`,
    holds: (kind: string, count: number) =>
      count === 0
        ? `Empty ${kind}`
        : `${count} ${kind === 'list' ? 'item' : 'field'}${count === 1 ? '' : 's'}`,
    optionalFields: (count: number) => `${count} optional ${count === 1 ? 'field' : 'fields'}`,
    findField: 'Find a field',
    noField: 'No field matches.',
    key: 'Key',
    value: 'Value',
    keyOf: (name: string, place: number) => `Key ${place} of ${name}`,
    kindOf: (name: string) => `Kind of ${name}`,
    chooseKind: 'Choose a kind',
    kinds: { text: 'Text', number: 'Number', list: 'List', group: 'Fields' },
    alsoNeeded: (name: string) => `With these values, ${name} is required too.`,
    fault: (keyword: string, rule: string) =>
      EN_FAULTS[keyword]?.(rule) ?? 'The tool doesn’t accept this value.',
  },
  zh: {
    values: '参数',
    notSet: '未设置',
    nameOf: namer({ true: '是', false: '否', '""': '空文本' }),
    defaultApplies: (value: string) => `未设置，将使用默认值：${value}`,
    defaultIs: (value: string) => `默认：${value}`,
    set: (name: string) => `设置${name}`,
    setTo: (name: string, value: string) => `将${name}设为${value}`,
    clear: (name: string) => `清除${name}`,
    remove: (name: string) => `移除${name}`,
    add: (name: string) => `添加${name}`,
    addTo: (name: string) => `添加到${name}`,
    addItem: '添加一项',
    addEntry: '添加键值',
    showMore: (count: number) => `显示其余 ${count} 项`,
    holds: (kind: string, count: number) =>
      kind === 'list' ? (count ? `${count} 项` : '空列表') : count ? `${count} 个字段` : '空对象',
    optionalFields: (count: number) => `${count} 个可选字段`,
    findField: '查找字段',
    noField: '没有匹配的字段。',
    key: '键',
    value: '值',
    keyOf: (name: string, place: number) => `${name}的第 ${place} 个键`,
    kindOf: (name: string) => `${name}的类型`,
    chooseKind: '选择类型',
    kinds: { text: '文本', number: '数字', list: '列表', group: '对象' },
    alsoNeeded: (name: string) => `按当前的值，还需要填写${name}。`,
    fault: (keyword: string, rule: string) => ZH_FAULTS[keyword]?.(rule) ?? '工具不接受这个值。',
  },
});
