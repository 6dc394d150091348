import { CornerDownRight, FileText } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import type { Found } from '@/lib/core/figures/find-figure';
import { type Source, stepsBack } from '@/lib/core/figures/sources';
import { groupDigits } from '@/lib/core/i18n/group-digits';
import { LANGUAGE_TAGS, localize } from '@/lib/core/i18n/locale';
import { figureMessages } from '@/lib/core/i18n/messages/figures';

/** A value in its row and column, and the steps back to where it came from. */
export function ValueSource({ given, source }: Found) {
  const t = useMessages(figureMessages);
  const { kind, text, name, row, beside = [], isCode } = given;
  const place = [
    kind === 'row-count' ? t.rowCount : name,
    row !== undefined && t.row(row + 1),
    ...beside.slice(0, 2),
  ];
  return (
    <>
      <div className="rounded-lg bg-sunken px-3 py-2">
        <p className="wrap-anywhere font-semibold text-lg tabular-nums leading-7">
          {kind === 'words' || isCode || /e/i.test(text) ? text : groupDigits(text)}
        </p>
        <p className="wrap-anywhere line-clamp-3 text-soft text-xs leading-5">
          {place.filter(Boolean).join(' · ')}
        </p>
      </div>
      <ol className="grid max-h-40 gap-1 overflow-y-auto text-xs leading-5 empty:hidden">
        {stepsBack(source).map((step) => (
          <Step key={step.call?.id ?? step.held?.key ?? ''} {...step} />
        ))}
      </ol>
    </>
  );
}

function Step({ call, held }: Source) {
  const t = useMessages(figureMessages);
  const locale = useLocale();
  if (!call && !held) return null;
  const Icon = call ? CornerDownRight : FileText;
  const time = held?.origin?.time;
  const isPartial =
    held?.stored?.tables.some(({ partial }) => partial) || Object(call?.output).incomplete;
  return (
    <li className="flex items-center gap-1.5">
      <Icon className="size-3.5 shrink-0 text-muted" />
      <span className="truncate">
        {call ? localize(call.spec?.title ?? call.name, locale) : held?.origin?.name}
      </span>
      {isPartial && <Badge tone="warn">{t.partial}</Badge>}
      {time ? (
        <time className="ml-auto shrink-0 pl-2 text-muted tabular-nums">
          {new Date(time).toLocaleString(LANGUAGE_TAGS[locale], {
            dateStyle: 'medium',
            timeStyle: 'short',
          })}
        </time>
      ) : null}
    </li>
  );
}
