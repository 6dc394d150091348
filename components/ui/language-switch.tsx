import { Languages } from 'lucide-react';
import { useLocale } from '@/components/locale';
import { useSetLocale } from '@/components/providers';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { Button } from './button';

/** Named in the language that it switches to, for someone who can't read the present one. */
const NAMES = { en: 'English', zh: '中文' };

export function LanguageSwitch() {
  const other = useLocale() === 'en' ? 'zh' : 'en';
  const setLocale = useSetLocale();
  return (
    <Button
      variant="ghost"
      className="px-2!"
      lang={LANGUAGE_TAGS[other]}
      onClick={() => setLocale(other)}
    >
      <Languages />
      <span className="max-sm:sr-only">{NAMES[other]}</span>
    </Button>
  );
}
