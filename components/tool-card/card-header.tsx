import {
  Ban,
  Braces,
  Check,
  CircleAlert,
  CirclePause,
  Hand,
  LoaderCircle,
  PenLine,
  Wrench,
} from 'lucide-react';
import { memo } from 'react';
import { useMessages } from '@/components/locale';
import { toolViews } from '@/components/tool-views/registry';
import { Badge } from '@/components/ui/badge';
import { IconButton } from '@/components/ui/button';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { CallState } from '@/lib/core/reply/reply';

const STATE_LOOKS = {
  writing: { tone: 'accent', Icon: PenLine },
  approval: { tone: 'warn', Icon: Hand },
  running: { tone: 'accent', Icon: LoaderCircle },
  done: { tone: 'good', Icon: Check },
  failed: { tone: 'bad', Icon: CircleAlert },
  denied: { tone: 'neutral', Icon: Ban },
  stopped: { tone: 'neutral', Icon: CirclePause },
} as const;

interface CardHeaderProps {
  name: string;
  title: string;
  state: CallState;
  showsRaw: boolean;
  setShowsRaw(show: boolean): void;
}

export const CardHeader = memo(function CardHeader(props: CardHeaderProps) {
  const { name, title, state, showsRaw, setShowsRaw } = props;
  const t = useMessages(cardMessages);
  const { tone, Icon } = STATE_LOOKS[state];
  const ToolIcon = toolViews.get(name)?.Icon ?? Wrench;
  return (
    <div className="flex h-13 items-center gap-2.5 pr-2.5 pl-4">
      <span className="grid size-7 shrink-0 place-items-center rounded-lg bg-accent-wash text-accent">
        <ToolIcon className="size-4" />
      </span>
      <span className="flex min-w-0 flex-1 items-baseline gap-2">
        <span className="wrap-anywhere line-clamp-2 font-semibold text-sm leading-4.5">
          {title}
        </span>
        {title !== name && (
          <span className="@md:block hidden min-w-0 flex-1 truncate font-mono text-muted text-xs">
            {name}
          </span>
        )}
      </span>
      <Badge tone={tone}>
        <Icon className={state === 'running' ? 'animate-spin' : undefined} />
        {t.states[state]}
      </Badge>
      <IconButton
        label={t.rawJson}
        aria-pressed={showsRaw}
        className="-ml-1"
        onClick={() => setShowsRaw(!showsRaw)}
      >
        <Braces />
      </IconButton>
    </div>
  );
});
