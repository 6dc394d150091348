import {
  ArrowUpRight,
  FlaskConical,
  HandCoins,
  type LucideIcon,
  MessageSquare,
  PackageX,
  TrendingUp,
  Users,
} from 'lucide-react';
import { useHeadline, useStarters } from '@/components/composer/use-starters';
import { useMessages } from '@/components/locale';
import { toolViews } from '@/components/tool-views/registry';
import { Logo } from '@/components/ui/logo';
import { useChat, useSendContext } from '@/components/use-chat';
import { sendQuestion } from '@/lib/client/conversations/sending/send';
import { chatMessages } from '@/lib/core/i18n/messages/chat';

const TOPIC_ICONS: Record<string, LucideIcon> = {
  revenue: TrendingUp,
  cause: PackageX,
  customers: Users,
  refund: HandCoins,
};

export function EmptyChat() {
  const starters = useStarters();
  const t = useMessages(chatMessages);
  const context = useSendContext();
  const started = useChat((state) => state.currentId !== undefined);
  const isStory = starters.some(({ topic }) => topic);
  const headline = useHeadline();

  return (
    <div className="flex min-h-0 flex-1 overflow-y-auto">
      <div className="reading-column my-auto py-6 sm:pb-16">
        <Logo className="size-11" />
        <h1 className="mt-5 text-balance font-semibold text-[1.75rem] leading-tight tracking-tight sm:text-4xl">
          {headline}
        </h1>
        <p className="mt-2.5 text-balance text-muted sm:text-lg">
          {isStory ? t.companyTagline : t.tagline}
        </p>
        <ul className="mt-7 grid gap-2.5 sm:mt-9 sm:grid-cols-2">
          {starters.map(({ tool = '', topic = '', prompt }) => {
            const Icon = TOPIC_ICONS[topic] ?? toolViews.get(tool)?.Icon ?? MessageSquare;
            return (
              <li key={prompt} className="grid">
                <button
                  type="button"
                  disabled={!started}
                  onClick={() => sendQuestion(prompt, context)}
                  className="group flex items-center gap-3 rounded-xl border bg-surface p-3 text-left text-sm leading-5 transition hover:border-accent/45 hover:shadow-card"
                >
                  <span className="grid size-8 shrink-0 place-items-center rounded-lg bg-accent-wash text-accent">
                    <Icon className="size-4" />
                  </span>
                  <span className="flex-1">{prompt}</span>
                  <ArrowUpRight className="size-4 shrink-0 text-muted opacity-0 transition-opacity group-hover:opacity-100" />
                </button>
              </li>
            );
          })}
        </ul>
        {isStory && (
          <p className="mt-4 flex items-center gap-1.5 text-muted text-xs">
            <FlaskConical className="size-3.5 shrink-0" />
            {t.company}
          </p>
        )}
      </div>
    </div>
  );
}
