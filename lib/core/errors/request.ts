import { errorTable } from './app-error';

export const requestError = errorTable({
  'not-json': {
    status: 415,
    en: ['The request is not JSON.', 'Send it with Content-Type: application/json.'],
    zh: ['请求不是 JSON。', '请使用 Content-Type: application/json 发送。'],
  },
  'malformed-request': {
    status: 400,
    en: ['The request is malformed.', 'Correct it and send it again.'],
    zh: ['请求格式有误。', '请修正后重新发送。'],
  },
  'request-too-large': {
    status: 413,
    en: ['The request is too large: the limit is {kilobytes} KB.', 'Send less of it.'],
    zh: ['请求过大，上限为 {kilobytes} KB。', '请减少发送的内容。'],
  },
  'model-not-offered': {
    status: 400,
    en: ['This deployment does not offer that model.', 'Choose one of: {models}.'],
    zh: ['此部署未提供该模型。', '请从以下模型中选择：{models}。'],
  },
  'tool-not-offered': {
    status: 404,
    en: ['No such tool or source is offered now.', 'Check the name, and that its source is up.'],
    zh: ['目前没有这个工具或来源。', '请检查名称，并确认其来源可用。'],
  },
  'turn-not-found': {
    status: 404,
    en: ['The server no longer has this turn.', 'Retry to go on from the last finished step.'],
    zh: ['服务器上已没有这次回答的记录。', '点击重试，可从已完成的步骤继续。'],
  },
  'bad-configuration': {
    status: 500,
    en: ['The server is not configured correctly.', 'Fix these settings and restart it.'],
    zh: ['服务器配置有误。', '请修正这些设置后重启。'],
  },
  internal: {
    status: 500,
    en: ['Something went wrong on the server.', 'Try again. The server’s log has the cause.'],
    zh: ['服务器出错了。', '请重试，具体原因见服务器日志。'],
  },
});
