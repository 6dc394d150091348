import { useMessages } from '@/components/locale';
import { formatCost, formatCount, formatDuration } from '@/lib/core/i18n/format';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import type { Reply } from '@/lib/core/reply/reply';

/** Tokens and cost appear only if the model's server reported them. A script has neither. */
export function ReplyFacts({ reply: { model, demo, usage, durationMs } }: { reply: Reply }) {
  const t = useMessages(chatMessages);
  if (!model) return null;
  const spent = demo ? undefined : usage;
  const facts = [
    demo ? t.demoBadge : model,
    spent && t.tokens(formatCount(spent.inputTokens + spent.outputTokens)),
    spent && (spent.costCny === undefined ? t.costUnknown : formatCost(spent.costCny)),
    formatDuration(durationMs),
  ];
  return (
    <p
      title={spent && t.tokenSplit(formatCount(spent.inputTokens), formatCount(spent.outputTokens))}
      className="px-2 text-muted text-xs tabular-nums"
    >
      {facts.filter(Boolean).join(' · ')}
    </p>
  );
}
