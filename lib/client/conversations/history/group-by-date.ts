import type { Conversation } from '@/lib/core/protocol/stored-records';

export type DateGroup = 'pinned' | 'today' | 'yesterday' | 'week' | 'month' | 'older';

const DAYS_BACK = [
  ['today', 0],
  ['yesterday', 1],
  ['week', 7],
  ['month', 30],
] as const;

export function groupByDate(conversations: Conversation[], now: Date) {
  const midnight = (daysBack: number) =>
    new Date(now.getFullYear(), now.getMonth(), now.getDate() - daysBack).getTime();
  const groupOf = ({ pinned, activeAt }: Conversation): DateGroup =>
    pinned ? 'pinned' : (DAYS_BACK.find(([, days]) => activeAt >= midnight(days))?.[0] ?? 'older');

  const sorted = conversations.toSorted((a, b) => b.pinned - a.pinned || b.activeAt - a.activeAt);
  const groups = new Map<DateGroup, Conversation[]>();
  for (const conversation of sorted) {
    const group = groupOf(conversation);
    groups.set(group, [...(groups.get(group) ?? []), conversation]);
  }
  return [...groups];
}
