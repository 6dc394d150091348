import type { Conversation } from '@/lib/core/protocol/stored-records';

export type DateGroup = 'pinned' | 'reports' | 'today' | 'yesterday' | 'week' | 'month' | 'older';

const DAYS_BACK = [
  ['today', 0],
  ['yesterday', 1],
  ['week', 7],
  ['month', 30],
] as const;

export function groupByDate(conversations: Conversation[], now: Date) {
  const midnight = (daysBack: number) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysBack).getTime();
  function groupOf({ pinned, kind, activeAt }: Conversation): DateGroup {
    if (pinned || kind?.report) return pinned ? 'pinned' : 'reports';
    return DAYS_BACK.find(([, days]) => activeAt >= midnight(days))?.[0] ?? 'older';
  }

  const rank = ({ pinned, kind }: Conversation) => (pinned ? 2 : kind?.report ? 1 : 0);
  const sorted = conversations.toSorted((a, b) => rank(b) - rank(a) || b.activeAt - a.activeAt);
  const groups = new Map<DateGroup, Conversation[]>();
  for (const conversation of sorted) {
    const group = groupOf(conversation);
    groups.set(group, [...(groups.get(group) ?? []), conversation]);
  }
  return [...groups];
}
