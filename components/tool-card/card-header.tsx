import {
  Ban,
  Check,
  ChevronRight,
  CircleAlert,
  CirclePause,
  CircleQuestionMark,
  Hand,
  LoaderCircle,
  PenLine,
  Wrench,
} from 'lucide-react';
import { memo } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { toolViews } from '@/components/tool-views/registry';
import { Badge } from '@/components/ui/badge';
import type { Locale } from '@/lib/core/i18n/locale';
import { cardMessages } from '@/lib/core/i18n/messages/card';
import type { CallPart, CallState } from '@/lib/core/reply/reply';
import { countRows } from '@/lib/core/reply/shown-result';
import { fieldLabel, propertySchema } from '@/lib/core/schema/read-schema';

const STATE_LOOKS = {
  writing: { tone: 'accent', Icon: PenLine },
  approval: { tone: 'warn', Icon: Hand },
  asking: { tone: 'warn', Icon: Hand },
  running: { tone: 'accent', Icon: LoaderCircle },
  done: { tone: 'good', Icon: Check },
  failed: { tone: 'bad', Icon: CircleAlert },
  denied: { tone: 'neutral', Icon: Ban },
  stopped: { tone: 'neutral', Icon: CirclePause },
  unknown: { tone: 'warn', Icon: CircleQuestionMark },
} as const;

const MAX_GIST = 160;

interface CardHeaderProps {
  name: string;
  title: string;
  /** A running tool is `asking` while it waits for the person's answer. */
  state: CallState | 'asking' | 'unknown';
  /** Given only while the card is folded, when this line has to say what it did. */
  folded?: CallPart;
}

export const CardHeader = memo(function CardHeader(props: CardHeaderProps) {
  const { name, title, state, folded } = props;
  const locale = useLocale();
  const t = useMessages(cardMessages);
  const { tone, Icon } = STATE_LOOKS[state];
  const ToolIcon = toolViews.get(name)?.Icon ?? Wrench;
  return (
    <summary className="card-header">
      <span className="card-icon">
        <ToolIcon className="size-4" />
      </span>
      <span className="flex min-w-0 flex-1 items-baseline gap-2">
        <span className="card-title">{title}</span>
        {title !== name && <span className="card-name">{name}</span>}
        {folded && (
          // By style, so that Find and a copy meet each argument once.
          <span
            data-gist={gistOf(folded, locale)}
            className="min-w-0 flex-1 truncate text-[0.8125rem] text-muted before:content-[attr(data-gist)]"
          />
        )}
      </span>
      {folded?.state === 'done' ? (
        <Yield call={folded} />
      ) : (
        <Badge tone={folded ? 'neutral' : tone}>
          <Icon className={state === 'running' ? 'animate-spin' : undefined} />
          {t.states[state]}
        </Badge>
      )}
      {folded && <ChevronRight className="size-4 shrink-0 text-muted" />}
    </summary>
  );
});

/** The arguments that are words or numbers, on one line. A number alone would say nothing. */
function gistOf({ input, spec }: CallPart, locale: Locale): string {
  return Object.entries(input ?? {})
    .flatMap(([key, value]) => {
      const schema = propertySchema(spec?.schema ?? {}, key);
      if (schema.contentMediaType === 'application/sql') return [];
      if (typeof value === 'string') return value.slice(0, MAX_GIST) || [];
      return typeof value === 'number' ? `${fieldLabel(schema, key, locale)} ${value}` : [];
    })
    .join(' · ');
}

/** How much a finished step brought. */
function Yield({ call }: { call: CallPart }) {
  const t = useMessages(cardMessages);

  const counted = toolViews.get(call.name)?.counts;
  const count = counted ? Object(call.output)[counted.list]?.length : countRows(call);
  return (
    <span className="flex shrink-0 items-center gap-3 text-xs tabular-nums">
      {count === undefined ? (
        <Check role="img" aria-label={t.states.done} className="size-3.5 text-good" />
      ) : (
        <span className="text-soft">{t[counted?.as ?? 'rows'](count)}</span>
      )}
    </span>
  );
}
