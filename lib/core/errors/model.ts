import { errorTable } from './app-error';

export const modelError = errorTable({
  'bad-key': {
    status: 502,
    en: [
      'The model service did not accept the API key.',
      'Check {key} against the service’s console, then restart the app.',
    ],
    zh: ['模型服务不接受这个 API 密钥。', '请到服务商的控制台核对 {key}，然后重启应用。'],
  },
  'model-region': {
    status: 502,
    en: [
      'The model service does not serve the region that this server is in.',
      'Run the app in a region that it serves (on Vercel, change "regions" in vercel.json), or choose another model.',
    ],
    zh: [
      '模型服务不向这台服务器所在的地区提供服务。',
      '请把应用部署到它支持的地区（在 Vercel 上修改 vercel.json 的 "regions"），或换一个模型。',
    ],
  },
  'model-forbidden': {
    status: 502,
    en: [
      'The model service forbade this request.',
      'Check that {key} may use {name}, and that the service admits this server’s address and region.',
    ],
    zh: [
      '模型服务禁止了这次请求。',
      '请确认 {key} 有权使用 {name}，并且服务允许这台服务器的地址和地区访问。',
    ],
  },
  'tools-not-enabled': {
    status: 502,
    en: [
      'The model’s server was started without tool calling.',
      'Restart it with --enable-auto-tool-choice and a --tool-call-parser (vLLM), or with --jinja (llama.cpp).',
    ],
    zh: [
      '模型服务器启动时没有开启工具调用。',
      '请带上 --enable-auto-tool-choice 和 --tool-call-parser（vLLM）或 --jinja（llama.cpp）重新启动它。',
    ],
  },
  'tools-not-supported': {
    status: 502,
    en: [
      '{name} can’t call tools at this service.',
      'Choose another model, or give this one "tools": false in models.config.json.',
    ],
    zh: [
      '{name} 在这个服务上不能调用工具。',
      '请换一个模型，或在 models.config.json 中为它设置 "tools": false。',
    ],
  },
  'no-balance': {
    status: 502,
    en: [
      'The model account has no balance left.',
      'Top it up in the service’s console, then retry.',
    ],
    zh: ['模型账户余额不足。', '请到服务商的控制台充值后重试。'],
  },
  'model-rate-limit': {
    status: 429,
    en: ["The model service's rate limit was reached.", 'Wait {seconds} s, then retry.'],
    zh: ['请求过于频繁，已被模型服务限流。', '请等待 {seconds} 秒后重试。'],
  },
  'unknown-model': {
    status: 502,
    en: [
      'The model service has no model named {name} for this key.',
      'Choose another model, or correct {model}.',
    ],
    zh: ['模型服务中没有这个密钥可用的 {name} 模型。', '请换一个模型，或更正 {model}。'],
  },
  moderation: {
    status: 422,
    en: [
      "The model service's content moderation blocked this.",
      'Reword the message, or start a new chat.',
    ],
    zh: ['内容未通过模型服务的安全审核。', '请换一种说法，或开始新对话。'],
  },
  'context-length': {
    status: 413,
    en: ["This is too long for the model's context.", 'Shorten the message, or start a new chat.'],
    zh: ['内容超出了模型的上下文长度。', '请缩短消息，或开始新对话。'],
  },
  'model-unreachable': {
    status: 502,
    en: [
      'The model service could not be reached.',
      "Check the server's network and {url}, then retry.",
    ],
    zh: ['无法连接模型服务。', '请检查服务器的网络和 {url}，然后重试。'],
  },
  'wrong-endpoint': {
    status: 502,
    en: [
      "The model service's address did not answer as a chat API.",
      'Check {url}, which usually ends in /v1, and any proxy on the way.',
    ],
    zh: [
      '模型服务的地址没有返回对话接口的响应。',
      '请检查 {url}（通常以 /v1 结尾）以及中间的代理。',
    ],
  },
  'model-stalled': {
    status: 504,
    en: ['The model stalled: nothing came for {seconds} s.', 'Retry in a moment.'],
    zh: ['模型已有 {seconds} 秒没有响应。', '请稍后重试。'],
  },
  'model-rejected': {
    status: 502,
    en: [
      'The model service rejected the request.',
      'Start a new chat. If it happens again, run npm run doctor.',
    ],
    zh: ['模型服务拒绝了这次请求。', '请开始新对话；如果仍然出现，请运行 npm run doctor。'],
  },
  'model-failed': {
    status: 502,
    en: ['The model service reported a failure.', 'Retry in a moment.'],
    zh: ['模型服务出错了。', '请稍后重试。'],
  },
  'response-cut': {
    status: 502,
    en: ["The model's response broke off before its end.", 'Retry to get the whole of it.'],
    zh: ['模型的回复中途断开了。', '请重试以获取完整回复。'],
  },
  'response-corrupt': {
    status: 502,
    en: [
      "Part of the model's response was unreadable, so it was not acted on.",
      'Retry. If it happens again, run npm run doctor.',
    ],
    zh: [
      '模型的回复有一部分无法解析，因此没有执行。',
      '请重试；如果仍然出现，请运行 npm run doctor。',
    ],
  },
  'response-empty': {
    status: 502,
    en: ['The model ended without an answer.', 'Retry, or reword the message.'],
    zh: ['模型没有给出回答。', '请重试，或换一种说法。'],
  },
  'response-too-large': {
    status: 502,
    en: ["The model's response went past the limit of {limit}.", 'Ask for less at a time.'],
    zh: ['模型的回复超出了上限（{limit}）。', '请分几次提问。'],
  },
  'call-unclear': {
    status: 502,
    en: [
      'The model did not make clear which tool to call with what, so none ran.',
      'Retry. If it happens again, run npm run doctor.',
    ],
    zh: [
      '无法确定模型要用什么参数调用哪个工具，因此没有执行。',
      '请重试；如果仍然出现，请运行 npm run doctor。',
    ],
  },
  'call-cut-off': {
    status: 502,
    en: [
      'The model reached its token limit while writing a tool call, so no tool ran.',
      'Ask for less at a time.',
    ],
    zh: ['模型在写工具调用时达到了长度上限，因此没有执行。', '请分几次提问。'],
  },
});
