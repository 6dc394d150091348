import { use } from 'react';
import { useLocale } from '@/components/locale';
import { DifferingArguments } from '@/components/tool-card/differing-arguments';
import { localize } from '@/lib/core/i18n/locale';
import { asText } from '@/lib/core/json/parse-json';
import type { CallPart } from '@/lib/core/reply/reply';

const MAX_LISTED = 3;

/** Repeats a column's marks beside its scores, as the cards have scrolled away by the time it ends. */
export function Differences({ calls }: { calls: CallPart[] }) {
  const locale = useLocale();
  const marks = use(DifferingArguments);
  const lines = calls.flatMap(({ id, name, spec, proposed, input }) =>
    (marks?.get(id) ?? []).map((path) => {
      if (!path) return localize(spec?.title ?? name, locale);
      return `${path}: ${asText(path.split('.').reduce((value, key) => Object(value)[key], proposed ?? input))}`;
    }),
  );
  return [...new Set(lines)].slice(0, MAX_LISTED).map((line) => (
    // By style, so that Find and a copy meet each argument once.
    <p
      key={line}
      data-difference={line}
      className="comparison-legend truncate px-1 text-soft text-xs leading-6 after:content-[attr(data-difference)]"
    />
  ));
}
