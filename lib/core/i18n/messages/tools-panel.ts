import { defineMessages } from '../define-messages';

export const toolsPanelMessages = defineMessages({
  en: {
    loading: 'Checking the tools…',
    count: (tools: number) => (tools === 1 ? '1 tool' : `${tools} tools`),
    share: (percent: number) => `About ${percent}% of the context`,
    builtIn: 'Built in',
    health: { connecting: 'Connecting', up: 'Up', down: 'Down' },
    asksFirst: 'Asks first',
    required: 'required',
    noFields: 'It takes no arguments.',
    skipped: (count: number) => `${count} not offered`,
    addYours: 'Add an MCP server or an OpenAPI spec in tools.config.json. See docs/tools.md.',
  },
  zh: {
    loading: '正在检查工具…',
    count: (tools: number) => `${tools} 个工具`,
    share: (percent: number) => `约占上下文的 ${percent}%`,
    builtIn: '内置',
    health: { connecting: '连接中', up: '正常', down: '不可用' },
    asksFirst: '需批准',
    required: '必填',
    noFields: '无需参数。',
    skipped: (count: number) => `${count} 个未提供`,
    addYours: '可在 tools.config.json 中添加 MCP 服务或 OpenAPI 文档，详见 docs/tools.md。',
  },
});
