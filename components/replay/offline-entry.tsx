import { createRoot } from 'react-dom/client';
import { Providers } from '@/components/providers';
import { LANGUAGE_TAGS } from '@/lib/core/i18n/locale';
import { SharedReplay } from './shared-replay';

const { name = '', recording = '' } = document.body.dataset;
const locale = navigator.language.startsWith('zh') ? 'zh' : 'en';
document.documentElement.lang = LANGUAGE_TAGS[locale];

createRoot(document.body.appendChild(document.createElement('div'))).render(
  <Providers locale={locale} brand={{ name }}>
    <SharedReplay packed={recording} />
  </Providers>,
);
