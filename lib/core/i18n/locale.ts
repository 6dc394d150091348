export type Locale = 'en' | 'zh';

/** Text that travels in both languages, so a stored turn follows a later change of language. */
export type Localized = Record<Locale, string>;

/** Text from outside, such as an MCP tool's title, comes in one language only. */
export type Label = Localized | string;

export function localize(label: Label, locale: Locale): string {
  return typeof label === 'string' ? label : label[locale];
}

export const LANGUAGE_TAGS = { en: 'en', zh: 'zh-CN' } as const satisfies Localized;

export const LOCALE_COOKIE = 'infly-locale';
