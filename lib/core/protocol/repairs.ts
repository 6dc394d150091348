import type { Localized } from '@/lib/core/i18n/locale';

/** Every departure from OpenAI's wire format that is repaired rather than refused. */
export const REPAIRS = {
  'temperature-refused': {
    en: 'The model takes no temperature, so none was sent.',
    zh: '此模型不接受 temperature，因此没有发送。',
  },
  'whole-response': {
    en: 'A stream was asked for, and the answer came in one piece.',
    zh: '请求的是流式输出，回复却一次性返回。',
  },
  'loose-framing': {
    en: 'Events were not framed as the SSE standard says.',
    zh: '事件没有按 SSE 标准分帧。',
  },
  'extra-choices': {
    en: 'Several answers came at once. The first was used.',
    zh: '同时返回了多个回答，已采用第一个。',
  },
  'missing-finish': {
    en: 'The stream ended without a finish reason.',
    zh: '流结束时没有给出结束原因。',
  },
  'unusual-finish': {
    en: 'The finish reason had a non-standard name.',
    zh: '结束原因使用了非标准名称。',
  },
  'output-after-finish': {
    en: 'Output went on after the finish reason.',
    zh: '给出结束原因后仍有输出。',
  },
  'held-open': {
    en: 'The connection stayed open after the answer had ended.',
    zh: '回答结束后连接仍未关闭。',
  },
  'think-tags': {
    en: 'Reasoning came between <think> tags in the text.',
    zh: '思考过程夹在正文的 <think> 标签里。',
  },
  'call-tags': {
    en: 'A call came between <tool_call> tags in the text.',
    zh: '工具调用夹在正文的 <tool_call> 标签里。',
  },
  'function-call-field': {
    en: 'A call came in the older function_call field.',
    zh: '工具调用使用了旧的 function_call 字段。',
  },
  'missing-index': { en: 'A call had no index.', zh: '工具调用缺少 index。' },
  'shared-index': { en: 'Several calls had the same index.', zh: '多个工具调用共用一个 index。' },
  'missing-id': { en: 'A call had no id.', zh: '工具调用缺少 id。' },
  'shared-id': { en: 'Several calls had the same id.', zh: '多个工具调用共用一个 id。' },
  'changing-id': { en: 'A call changed its id midway.', zh: '工具调用的 id 中途改变。' },
  'late-name': {
    en: 'The tool was named after its call had begun.',
    zh: '工具名称在调用开始之后才到达。',
  },
  'split-name': { en: "The tool's name came in pieces.", zh: '工具名称被拆成了几段。' },
  'resent-call': {
    en: 'A call was sent twice. It counts once.',
    zh: '同一个调用发送了两次，只按一次处理。',
  },
  'cumulative-arguments': {
    en: 'Each fragment repeated the arguments so far.',
    zh: '每个片段都重复了此前的全部参数。',
  },
  'resent-arguments': {
    en: 'The finished arguments were sent again.',
    zh: '完整的参数被重复发送。',
  },
  'placeholder-arguments': {
    en: 'An empty object came beside the real arguments.',
    zh: '真正的参数之外多了一个空对象。',
  },
  'absent-arguments': {
    en: 'Absent arguments were read as an empty object.',
    zh: '没有参数，已按空对象处理。',
  },
  'object-arguments': {
    en: 'Arguments came as an object instead of a string.',
    zh: '参数以对象而非字符串的形式返回。',
  },
  'double-encoded-arguments': {
    en: 'Arguments were JSON-encoded twice.',
    zh: '参数被 JSON 编码了两次。',
  },
} satisfies Record<string, Localized>;

export type Repair = keyof typeof REPAIRS;
