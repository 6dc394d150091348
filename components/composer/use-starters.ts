import { useMemo } from 'react';
import { useLocale } from '@/components/locale';
import { useDeployment } from '@/components/use-chat';
import { localize } from '@/lib/core/i18n/locale';

export function useStarters(): { prompt: string; tool?: string; topic?: string }[] {
  const locale = useLocale();
  const { starters } = useDeployment();
  return useMemo(
    () => starters.map((starter) => ({ ...starter, prompt: localize(starter.prompt, locale) })),
    [starters, locale],
  );
}
