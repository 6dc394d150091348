import { useSearchParams } from 'next/navigation';
import { useEffect, useState } from 'react';

export const SECTIONS = ['audit', 'usage', 'feedback'] as const;
export type Section = (typeof SECTIONS)[number];

/** As the fields hold them. Days are YYYY-MM-DD. */
export type Filters = Record<'search' | 'outcome' | 'from' | 'to', string>;

const TYPING_MS = 250;

/** The section and its filters, kept in the address. `query` follows them once typing pauses. */
export function useView() {
  const address = useSearchParams();
  const [view, setView] = useState(() => ({
    section: SECTIONS.find((name) => name === address.get('section')) ?? SECTIONS[0],
    search: address.get('search') ?? '',
    outcome: address.get('outcome') ?? '',
    from: address.get('from') ?? '',
    to: address.get('to') ?? '',
  }));
  const [settled, setSettled] = useState(view);

  useEffect(() => {
    const timer = setTimeout(() => {
      setSettled(view);
      history.replaceState(null, '', `?${toQuery(view)}`);
    }, TYPING_MS);
    return () => clearTimeout(timer);
  }, [view]);

  const query = toQuery({
    search: settled.search.trim(),
    outcome: view.section === 'audit' ? view.outcome : '',
    from: midnight(settled.from, 0),
    until: midnight(settled.to, 1),
  });
  return { view, query, change: (part: Partial<typeof view>) => setView({ ...view, ...part }) };
}

function toQuery(fields: Record<string, string>): string {
  return String(new URLSearchParams(Object.entries(fields).filter(([, value]) => value)));
}

/** In the reader's time zone, as the times on the page are. */
function midnight(day: string, daysLater: number): string {
  const date = new Date(`${day}T00:00`);
  date.setDate(date.getDate() + daysLater);
  return /^[12]\d{3}-/.test(day) ? (date.toJSON() ?? '') : '';
}
