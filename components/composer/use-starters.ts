import { useMemo } from 'react';
import { useLocale, useMessages } from '@/components/locale';
import { useBrand } from '@/components/providers';
import { useDeployment } from '@/components/use-chat';
import { localize } from '@/lib/core/i18n/locale';
import { chatMessages } from '@/lib/core/i18n/messages/chat';

export function useStarters(): { prompt: string; tool?: string; topic?: string }[] {
  const locale = useLocale();
  const { starters } = useDeployment();
  return useMemo(
    () => starters.map((starter) => ({ ...starter, prompt: localize(starter.prompt, locale) })),
    [starters, locale],
  );
}

/** The heading above the starting prompts. */
export function useHeadline(): string {
  const t = useMessages(chatMessages);
  const isStory = useStarters().some(({ topic }) => topic);
  const { headline = isStory ? t.companyHeadline : t.headline } = useBrand();
  return localize(headline, useLocale());
}
