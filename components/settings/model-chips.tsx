import { Check, Plus } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import { useDeployment } from '@/components/use-chat';
import { localize } from '@/lib/core/i18n/locale';
import { chatMessages } from '@/lib/core/i18n/messages/chat';
import { compareMessages } from '@/lib/core/i18n/messages/compare';
import { settingsMessages } from '@/lib/core/i18n/messages/settings';

interface ModelChipsProps {
  chosen: string[];
  most: number;
  /** The conversation names a model that this deployment doesn't offer. */
  without?: string;
  onChange(chosen: string[]): void;
}

export function ModelChips({ chosen, most, without, onChange }: ModelChipsProps) {
  const t = useMessages(compareMessages);
  const { price: priced, noTools } = useMessages(settingsMessages);
  const { costUnknown } = useMessages(chatMessages);
  const locale = useLocale();
  const models = useDeployment().models.filter(({ id }) => id !== without);

  return (
    <fieldset aria-label={t.models} className="flex min-w-0 flex-wrap gap-1.5">
      {models.map(({ id, label, price, supportsTools }) => {
        const isChosen = chosen.includes(id);
        const Icon = isChosen ? Check : Plus;
        return (
          <button
            key={id}
            type="button"
            title={`${id} · ${price ? priced(price.input, price.output) : costUnknown}`}
            aria-pressed={isChosen}
            data-chosen={isChosen || undefined}
            disabled={!isChosen && chosen.length >= most}
            onClick={() =>
              onChange(isChosen ? chosen.filter((one) => one !== id) : [...chosen, id])
            }
            className="chip min-h-8 max-w-full -outline-offset-2 not-disabled:hover:border-line-strong disabled:opacity-40 pointer-coarse:min-h-11"
          >
            <Icon className="size-3.5 shrink-0" />
            <span className="truncate">{localize(label, locale)}</span>
            {!supportsTools && <span className="shrink-0 text-muted text-xs">{noTools}</span>}
          </button>
        );
      })}
    </fieldset>
  );
}
