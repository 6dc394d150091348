import type { SceneName } from './scenes';

const FILLER =
  /\b(please|can|could|would|you|me|us|our|we|i|the|an?|is|are|was|were|has|have|had|did|do|does|of|in|for|to|over|so|much|that|there|show|tell|list|see|what|s|how)\b|[请帮我们你给的了吗呢啊吧是有一下看在把这么]|什|怎|样|如何|情况|[^\p{L}\p{N}]/giu;

/** What a question has to name, and the other words that leave its meaning the same. */
const WORDS: Record<SceneName, [needed: RegExp, allowed: RegExp]> = {
  revenue: [
    /revenue|sales|营收|收入|销售额/,
    /revenue|sales|grow\w*|grew|chang\w+|trend\w*|develop\w*|chart|last|past|recent\w*|six|6|half|year(?<=half.*)|month\w*|by|营收|收入|销售额|最近|过去|近|半年|[六6] ?个月|增长|趋势|变化|月度/g,
  ],
  cause: [
    /(why|caus|behind).*refund|退款.*(为什么|原因)|为什么.*退款/,
    /why|caus\w+|behind|refunds?|jump\w*|spik\w+|ris\w+|rose|increas\w+|surg\w+|go|went|up|high\w*|last|month|上个?月|退款|为什么|原因|激增|暴[增涨]|增加|上[升涨]|变?多|突然|高/g,
  ],
  customers: [
    /(customer|client|account)s?.*(los|churn|risk|leav)|客户.*(流失|失去)|流失.*客户/,
    /which|who|(customer|client|account)s?|about|going|likely|might|at|risk|los\w+|churn\w*|leav\w+|哪些|客户|快要?|即将|可能|正|要|会|流失|失去|风险/g,
  ],
  refund: [
    /refund.*(largest|biggest)|最大.*退款/,
    /refund|largest|biggest|open|damaged?|claim|金额|最大|待处理|破损|索赔|那?笔|办理|退款/g,
  ],
  refundAll: [
    /refund.*(all|every)|(所有|全部).*退款/,
    /refund|all|every|open|damaged?|claims?|所有|全部|待处理|破损|索赔|办理|退款|都/g,
  ],
  latest: [
    /(latest|recent|newest) refunds|最[近新].*退款/,
    /latest|most|recent|newest|refunds|最[近新]|退款|记录|显示|列出|查|哪些/g,
  ],
};

/** The scene that a question asks for. One word that the script doesn't know could change what is asked. */
export function findScene(question: string): SceneName | undefined {
  const text = question.toLowerCase();
  return (Object.keys(WORDS) as SceneName[]).find((name) => {
    const [needed, allowed] = WORDS[name];
    return needed.test(text) && text.replace(allowed, ' ').replace(FILLER, '') === '';
  });
}
