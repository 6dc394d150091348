import { errorTable } from './app-error';

export const turnError = errorTable({
  'step-limit': {
    en: [
      'This turn had no step left, so the call did not run.',
      'It can be made once the turn is continued.',
    ],
    zh: ['本轮的步数已用完，这次调用未执行。', '点击继续后可以再次调用。'],
  },
  'repeated-call': {
    en: [
      'The same call has given the same result twice, so it did not run again.',
      'The model answers from what it has.',
    ],
    zh: ['相同的调用已两次得到相同的结果，因此不再执行。', '模型将根据已有内容作答。'],
  },
  'turn-too-long': {
    en: [
      'This question and its tool results no longer fit in the model’s context.',
      'Ask a shorter question, or turn off some tools.',
    ],
    zh: ['这个问题和工具结果已超出模型的上下文。', '请缩短问题，或关闭部分工具。'],
  },
  'unknown-tool': {
    en: ['There is no tool with this name, so nothing ran.', 'Available tools: {tools}.'],
    zh: ['没有这个工具，因此未执行任何操作。', '可用的工具：{tools}。'],
  },
  'malformed-arguments': {
    en: [
      'The arguments are not one valid JSON object, so the tool did not run.',
      'The model can write the call again.',
    ],
    zh: ['参数不是有效的 JSON 对象，工具未执行。', '模型可以重新发起调用。'],
  },
  'invalid-arguments': {
    en: [
      'The arguments do not fit the tool’s schema, so it did not run.',
      'The model can correct them and call it again.',
    ],
    zh: ['参数不符合工具的要求，工具未执行。', '模型可以修正参数后再次调用。'],
  },
  'needs-approval': {
    en: ['{tool} asks for approval, so another tool can’t call it.', 'Call it by itself.'],
    zh: ['{tool} 需要批准，不能由其他工具调用。', '请单独调用它。'],
  },
  'too-many-calls': {
    en: [
      'Only {limit} calls run in one step, so this one did not.',
      'To make many, use call_for_each.',
    ],
    zh: ['每一步最多执行 {limit} 次调用，这一次未执行。', '大量调用请使用 call_for_each。'],
  },
  'read-timeout': {
    en: [
      'The tool gave no result within {seconds} seconds.',
      'Try again, or ask for less at a time.',
    ],
    zh: ['工具在 {seconds} 秒内没有返回结果。', '请重试，或减少一次查询的内容。'],
  },
  'tool-timeout': {
    en: [
      'The tool gave no result within {seconds} seconds. It may or may not have run.',
      'Check its effect, if it has one, before trying again.',
    ],
    zh: [
      '工具在 {seconds} 秒内没有返回结果，无法确定是否已执行。',
      '如果它会修改数据，请先确认再重试。',
    ],
  },
  'tool-crashed': {
    en: ['The tool failed unexpectedly.', 'Try again. The server’s log has the cause.'],
    zh: ['工具意外出错。', '请重试，具体原因见服务器日志。'],
  },
});
