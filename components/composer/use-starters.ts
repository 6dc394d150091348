import { useMemo } from 'react';
import { useLocale } from '@/components/locale';
import { useDeployment } from '@/components/use-chat';
import { localize } from '@/lib/core/i18n/locale';
import { STARTERS } from '@/lib/core/i18n/messages/starters';

/** The owner's starting prompts, or else the built-in ones for the tools that are offered. */
export function useStarters(): { prompt: string; tool?: string }[] {
  const locale = useLocale();
  const { prompts, tools } = useDeployment();
  return useMemo(() => {
    const starters =
      prompts?.map((prompt) => ({ prompt })) ??
      STARTERS.filter(({ tool }) => tools.some(({ name }) => name === tool));
    return starters.map((starter) => ({ ...starter, prompt: localize(starter.prompt, locale) }));
  }, [prompts, tools, locale]);
}
