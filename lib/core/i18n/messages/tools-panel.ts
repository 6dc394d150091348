import { defineMessages } from '../define-messages';

const figure = (count: number) => count.toLocaleString('en');

const onOfAll = (on: number, all: number) =>
  on === all ? figure(all) : `${figure(on)} / ${figure(all)}`;

export const toolsPanelMessages = defineMessages({
  en: {
    loading: 'Checking the tools…',
    count: (tools: number) =>
      `${figure(tools)} ${tools === 1 ? 'tool' : 'tools'}. The ticks apply to this conversation.`,
    unavailable: 'This model can’t use tools.',
    bySearch: 'Sources’ tools aren’t all sent: the model finds them by search.',
    allSent: 'All that are ticked are sent to the model.',
    search: 'Search tools',
    searchHint: 'Search by name, tag or path',
    found: (tools: number) => (tools === 0 ? 'No tool matches' : `${figure(tools)} found`),
    allFound: 'All that were found',
    onOfAll,
    showMore: (left: number) => `Show more (${figure(left)} left)`,
    builtIn: 'Built in',
    untagged: 'No tag',
    health: { connecting: 'Connecting', up: 'Up', down: 'Down' },
    asksFirst: 'Asks first',
    required: 'required',
    noFields: 'It takes no arguments.',
    skipped: (count: number) => `${figure(count)} not offered`,
    addYours: 'Add an MCP server or an OpenAPI spec in tools.config.json. See docs/tools.md.',
  },
  zh: {
    loading: '正在检查工具…',
    count: (tools: number) => `共 ${figure(tools)} 个工具，勾选仅对此对话生效。`,
    unavailable: '此模型不能使用工具。',
    bySearch: '模型会按需搜索各来源的工具。',
    allSent: '已勾选的工具会全部发送给模型。',
    search: '搜索工具',
    searchHint: '按名称、标签或路径搜索',
    found: (tools: number) => (tools === 0 ? '没有匹配的工具' : `找到 ${figure(tools)} 个`),
    allFound: '找到的全部工具',
    onOfAll,
    showMore: (left: number) => `显示更多（还有 ${figure(left)} 项）`,
    builtIn: '内置',
    untagged: '无标签',
    health: { connecting: '连接中', up: '正常', down: '不可用' },
    asksFirst: '需批准',
    required: '必填',
    noFields: '无需参数。',
    skipped: (count: number) => `${figure(count)} 个未提供`,
    addYours: '可在 tools.config.json 中添加 MCP 服务或 OpenAPI 文档，详见 docs/tools.md。',
  },
});
