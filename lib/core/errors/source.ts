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
  'database-refused': {
    en: [
      'The database refused the connection.',
      'Check the account, the database’s name and the TLS mode in its "url".',
    ],
    zh: ['数据库拒绝了连接。', '请检查 "url" 中的账号、数据库名和 TLS 模式。'],
  },
  'database-account-unsafe': {
    en: [
      'The database’s account is not used, as it can reach more than tables: {powers}.',
      'Make one that can only read, and put it in the "url": {statements}',
    ],
    zh: [
      '该数据库账号的权限超出了数据表（{powers}），因此未被使用。',
      '请创建一个只读账号并填入 "url"：{statements}',
    ],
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
  'session-lost': {
    en: [
      'This conversation’s session with the service had ended, so the call was made in a new one, without what earlier calls had set up.',
      'Repeat any step that is still needed, and say so.',
    ],
    zh: [
      '本对话与该服务的会话已结束，此次调用使用了新会话，之前调用留下的状态已不存在。',
      '如仍需要，请重做之前的步骤。',
    ],
  },
  'question-missed': {
    en: [
      'The service asked a question while several calls were running, and did not say for which. It was declined unseen, so this call may not have done its work.',
      'Make the call again, by itself.',
    ],
    zh: [
      '该服务在多个调用同时运行时提出了问题，但未说明针对哪一个。问题未经显示即被拒绝，此次调用可能没有完成。',
      '请单独再调用一次。',
    ],
  },
  'input-not-given': {
    en: ['The service kept asking for more input.', 'Try again, and fill in what it asks for.'],
    zh: ['该服务反复要求补充信息。', '请重试，并填写它要求的内容。'],
  },
  'nothing-attached': {
    en: ['This call sends a file, and none is attached.', 'Attach the file, and ask again.'],
    zh: ['此调用需要发送文件，但没有附件。', '请添加附件后重新提问。'],
  },
  'module-unreadable': {
    en: ['The module could not be loaded.', 'Check its "path", its code and what it imports.'],
    zh: ['无法加载该模块。', '请检查 "path"、模块代码及其导入的内容。'],
  },
  'spec-unreadable': {
    en: [
      'The OpenAPI document could not be read.',
      'Point "spec" to an OpenAPI 2.0 to 3.2 document, in JSON or YAML, saved as UTF-8.',
    ],
    zh: [
      '无法读取 OpenAPI 文档。',
      '请将 "spec" 指向 UTF-8 编码、JSON 或 YAML 格式的 OpenAPI 2.0 至 3.2 文档。',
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
  'tool-crashed',
  'source-server-error',
  'source-redirected',
  'source-interrupted',
  'reply-too-large',
];

/** For a call that changes something, where the failure doesn't tell whether it did. */
export function withCaution(problem: Problem): Problem {
  // An MCP server may be passing on the failure of a service behind it.
  const wasPassedOn =
    problem.code === 'tool-reported-error' &&
    /\b5\d\d\b|time[ds]? ?out|bad gateway|internal (server )?error|ECONNRESET|hang up|connection (reset|closed|aborted)|超时/i.test(
      problem.detail ?? '',
    );
  if (!wasPassedOn && !LEAVES_DOUBT.includes(problem.code)) return problem;
  const next = {
    en: 'The call may or may not have run, so check its effect first. Don’t repeat it before that.',
    zh: '无法确定调用是否已执行。请先确认是否已生效，在此之前不要重复执行。',
  };
  return { ...problem, next, mayHaveRun: true };
}

/** A failure in a new session may well be for want of what the old one held. */
export function withLostSession(problem: Problem): Problem {
  const { en, zh } = sourceError('session-lost').problem.message;
  return {
    ...problem,
    message: { en: `${en} ${problem.message.en}`, zh: zh + problem.message.zh },
  };
}

/** Why one of a source's tools is not offered. */
export const skipError = errorTable({
  'approval-needs-redis': {
    en: ['It needs an approval, which Vercel can’t keep without Redis.', 'Set REDIS_URL.'],
    zh: ['它需要批准，而在 Vercel 上没有 Redis 就无法保存批准记录。', '请设置 REDIS_URL。'],
  },
  'oauth-needs-redis': {
    en: ['It needs OAuth, whose tokens Vercel can’t keep without Redis.', 'Set REDIS_URL.'],
    zh: ['它需要 OAuth，而在 Vercel 上没有 Redis 就无法保存令牌。', '请设置 REDIS_URL。'],
  },
  'program-on-vercel': {
    en: [
      'It has a "command", and Vercel can’t keep a program running.',
      'Serve it over HTTP and give its "url", or host the chat yourself.',
    ],
    zh: [
      '它配置了 "command"，而 Vercel 无法常驻运行程序。',
      '请改用 HTTP 并填写 "url"，或自行托管。',
    ],
  },
  'not-in-source': {
    en: ['It is in "include" or "exclude", but matches no tool or tag.', 'Check its spelling.'],
    zh: ['它在 "include" 或 "exclude" 中，但没有匹配的工具或标签。', '请检查拼写。'],
  },
  'outside-reference': {
    en: ['It has a $ref to another document, or to nothing.', 'Bundle the schema into one file.'],
    zh: ['它的 $ref 指向其他文档或不存在的位置。', '请将定义合并到一个文件中。'],
  },
  'unsupported-body': {
    en: ['Its body is {types}.', 'JSON, forms, text and files are supported.'],
    zh: ['它的请求体是 {types}。', '目前支持 JSON、表单、文本和文件。'],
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
