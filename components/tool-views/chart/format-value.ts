import { LANGUAGE_TAGS, type Locale } from '@/lib/core/i18n/locale';

export type FormatValue = (value: number) => string;

/** Short enough to sit on a bar, in one notation for the whole chart: 1.25M, or 125万. */
export function valueFormat(values: number[], locale: Locale): FormatValue {
  const largest = Math.max(0, ...values.map(Math.abs));
  // Values that lie close together need a further digit to differ.
  const digits = largest - Math.min(...values) > largest / 10 ? 3 : 4;
  const isExtreme = largest >= 1e15 || (largest > 0 && largest < 1e-3);
  const large = largest >= 1e5 ? 'compact' : 'standard';
  const notation = isExtreme ? 'scientific' : large;
  const { format } = new Intl.NumberFormat(LANGUAGE_TAGS[locale], {
    notation,
    maximumSignificantDigits: notation === 'standard' ? 5 : digits,
  });
  return (value) => (value === 0 ? '0' : format(value).replaceAll('-', '−'));
}
