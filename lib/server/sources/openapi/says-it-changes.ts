const list = (words: string) => words.trim().split(/\s+/);

const READS = list(`get list find search query read fetch retrieve show view check is has can count
  download export preview lookup describe returns return status history detail details info
  获取 查询 查看 列出 查找 搜索 读取 导出 下载 预览 统计 检查 校验 是否`);

const CHANGES =
  list(`delete del remove reset clear purge destroy wipe truncate erase cancel create add
  insert modify edit save send resend submit enable disable activate deactivate approve reject revoke
  restart reboot shutdown kill terminate flush refresh logout signout logoff unsubscribe publish
  unpublish execute toggle bind unbind unlock unban rename restore regenerate uninstall make
  删除 移除 清空 清除 清理 重置 取消 撤销 撤回 作废 注销 创建 新增 新建 添加 修改 编辑 更改 保存 发送 提交
  启用 禁用 停用 重启 刷新 退出 登出 解绑 解锁 解冻 触发 标记为 改为 设为 驳回`);

/** These are nouns as often: a run, a refund, 更新时间. */
const MAY_CHANGE =
  list(`update set change start stop run sync trigger drop lock ban block close refund
  pay confirm import move assign grant mark install deploy rollback archive register subscribe
  backup share generate
  更新 设置 同步 执行 启动 停止 开启 关闭 退款 支付 确认 导入 审核 审批 发布 绑定 锁定 冻结 恢复 上架 下架 分配
  备份 还原 分享 生成`);

const VERBS = [...READS, ...CHANGES, ...MAY_CHANGE];
const CHINESE_VERBS = VERBS.filter((verb) => /\p{sc=Han}/u.test(verb));

/** After 已, 待, 可 or 被, a verb describes a record: 已删除的订单. */
const WORD = new RegExp(
  `(?<![已待可被未])(?:${CHINESE_VERBS.join('|')})|[A-Z]+(?![a-z])|[A-Z]?[a-z]+`,
  'g',
);
const NEXT_CLAUSE = /\b(?:and|or|then)\b|(?<=[a-z])(?:And|Or)(?=[A-Z])|_(?:and|or)_|[并且]/;
const NAMES_A_LIST = /(列表|详情|历史|记录|list|history)$/i;

/** Whether a GET's own words say that it changes something, as in `/shop/delete` or 删除门店. */
export function saysItChanges({
  name,
  path,
  summary,
}: Record<'name' | 'path' | 'summary', string>) {
  const [route = '', query = ''] = path.split('?');
  const segments = route.split('/').filter((segment) => segment && !segment.includes('{'));
  const [sentence = ''] = summary.split(/\.\s|。/);
  // The last verb names the action, as in /delete/user, unless this only reports on that action.
  const action = segments.slice(/status$/i.test(sentence) ? -1 : 0).findLast(verbIn) ?? '';
  const phrases = [name.split('/').at(-1) ?? '', action, query, sentence];

  const clauses = phrases.flatMap((phrase) => phrase.split(NEXT_CLAUSE));
  if (clauses.some((clause) => CHANGES.includes(verbIn(clause)))) return true;
  // For a word that may be a noun, the summary is trusted first and the path last.
  const [verb = ''] = [sentence, name, segments.at(-1) ?? ''].map(verbIn).filter(Boolean);
  return MAY_CHANGE.includes(verb);
}

/** The first verb decides, so `getResetStatus` reads. In 退款列表, the last word does. */
function verbIn(phrase: string): string {
  const words = (phrase.match(WORD) ?? []).map((word) => word.toLowerCase());
  const verb = words.find((word) => VERBS.includes(word)) ?? '';
  return MAY_CHANGE.includes(verb) && NAMES_A_LIST.test(phrase) ? 'list' : verb;
}
