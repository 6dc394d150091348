import { errorTable, type Problem } from './app-error';

/** Why a whole source is down, or why one call to it failed. */
export const sourceError = errorTable({
  'source-unreachable': {
    en: ['The service could not be reached.', 'Check that it is running, and its address.'],
    zh: ['无法连接到该服务。', '请确认服务正在运行，且地址正确。'],
  },
  'source-silent': {
    en: ['The service did not answer in time.', 'Check that it is running, and its address.'],
    zh: ['该服务未及时响应。', '请确认服务正在运行，且地址正确。'],
  },
  'source-not-started': {
    en: [
      'The MCP server’s program did not start, or has exited.',
      'Check its "command" and "args". The server’s log has what it printed.',
    ],
    zh: [
      'MCP 服务的程序未能启动或已退出。',
      '请检查 "command" 和 "args"，程序的输出见服务器日志。',
    ],
  },
  'source-unauthorized': {
    en: [
      'The service refused this chat’s credentials (HTTP {status}).',
      'Whoever runs this chat should check the source’s "headers".',
    ],
    zh: ['该服务拒绝了本应用的凭据（HTTP {status}）。', '请管理员检查该来源的 "headers"。'],
  },
  'source-http-error': {
    en: ['The service answered with HTTP {status}.', 'Check the request against its reply.'],
    zh: ['该服务返回了 HTTP {status}。', '请根据返回内容检查请求。'],
  },
  'source-server-error': {
    en: ['The service failed with HTTP {status}.', 'Try later.'],
    zh: ['该服务出错了（HTTP {status}）。', '请稍后重试。'],
  },
  'source-redirected': {
    en: [
      'The service answered with a redirect (HTTP {status}), which is not followed.',
      'Configure its final address.',
    ],
    zh: ['该服务返回了重定向（HTTP {status}），未予跟随。', '请配置最终地址。'],
  },
  'source-interrupted': {
    en: ['No complete reply came from the service.', 'Try again.'],
    zh: ['未收到该服务的完整回复。', '请重试。'],
  },
  'reply-too-large': {
    en: ['The service answered, but with more than the limit of {megabytes} MB.', 'Ask for less.'],
    zh: ['该服务已响应，但内容超过了 {megabytes} MB 的上限。', '请缩小请求范围。'],
  },
  'tool-reported-error': {
    en: ['The tool reported an error.', 'Check the arguments against what it said.'],
    zh: ['工具报告了错误。', '请根据错误信息检查参数。'],
  },
  'spec-unreadable': {
    en: [
      'The OpenAPI document could not be read.',
      'Point "spec" to an OpenAPI 2.0, 3.0 or 3.1 document, in JSON or YAML, saved as UTF-8.',
    ],
    zh: [
      '无法读取 OpenAPI 文档。',
      '请将 "spec" 指向 UTF-8 编码、JSON 或 YAML 格式的 OpenAPI 2.0、3.0 或 3.1 文档。',
    ],
  },
  'base-url-needed': {
    en: [
      'The OpenAPI document names no server, or was downloaded from another host than it names.',
      'Set the source’s "baseUrl".',
    ],
    zh: [
      'OpenAPI 文档未指定服务器，或指定的主机与文档所在的主机不同。',
      '请设置该来源的 "baseUrl"。',
    ],
  },
});

const LEAVES_DOUBT = [
  'source-server-error',
  'source-redirected',
  'source-interrupted',
  'reply-too-large',
];

/** For a call that changes something, where the failure doesn't tell whether it did. */
export function withCaution(problem: Problem): Problem {
  if (!LEAVES_DOUBT.includes(problem.code)) return problem;
  const next = {
    en: `The call may or may not have run, so check its effect first. ${problem.next.en}`,
    zh: `无法确定调用是否已执行，请先确认是否已生效。${problem.next.zh}`,
  };
  return { ...problem, next };
}

/** Why one of a source's tools is not offered. */
export const skipError = errorTable({
  'not-in-source': {
    en: ['It is in "include", but the source has no such tool.', 'Check its spelling.'],
    zh: ['它在 "include" 中，但该来源没有这个工具。', '请检查拼写。'],
  },
  'outside-reference': {
    en: ['It has a $ref to another document, or to nothing.', 'Bundle the schema into one file.'],
    zh: ['它的 $ref 指向其他文档或不存在的位置。', '请将定义合并到一个文件中。'],
  },
  'schema-too-large': {
    en: ['Its schema is too large for a model.', 'Describe only the fields that are needed.'],
    zh: ['它的参数定义过大，模型无法使用。', '请只保留需要的字段。'],
  },
  'unsupported-body': {
    en: ['Its body is a file or {types}.', 'JSON, form and plain text bodies are supported.'],
    zh: ['它的请求体是文件或 {types}。', '目前支持 JSON、表单和纯文本请求体。'],
  },
  'unsupported-request': {
    en: ['A request with {what} can’t be sent.', 'Wrap it in a one-file tool.'],
    zh: ['无法发送包含 {what} 的请求。', '请用单文件工具封装它。'],
  },
  'own-server': {
    en: ['It names a server of its own.', 'Add it as another source, with that "baseUrl".'],
    zh: ['它指定了单独的服务器。', '请将它添加为另一个来源，并设置对应的 "baseUrl"。'],
  },
  'needs-tasks': {
    en: ['It runs only as an MCP task.', 'Let the server accept plain calls to it.'],
    zh: ['它只能以 MCP 任务的方式运行。', '请让服务端支持直接调用。'],
  },
  'malformed-definition': {
    en: ['Its definition is malformed.', 'Check it with a validator.'],
    zh: ['它的定义格式有误。', '请使用校验工具检查。'],
  },
});
