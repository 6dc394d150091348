import type { Locale } from './locale';

export type Messages<T> = Record<Locale, T>;

/** One feature's dictionary. The type checker holds the Chinese to the English keys. */
export function defineMessages<T>(messages: { en: T; zh: NoInfer<T> }): Messages<T> {
  return messages;
}
