import { Search } from 'lucide-react';
import type { ChangeEvent, ReactNode } from 'react';
import { useMessages } from '@/components/locale';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import { OUTCOMES } from '@/lib/core/protocol/admin';
import type { Filters, Section } from './use-view';

interface FilterBarProps {
  section: Section;
  filters: Filters;
  onChange(part: Partial<Filters>): void;
  children: ReactNode;
}

export function FilterBar({ section, filters, onChange, children }: FilterBarProps) {
  const t = useMessages(adminMessages);
  const field = (name: keyof Filters) => ({
    value: filters[name],
    onChange: (event: ChangeEvent<HTMLInputElement | HTMLSelectElement>) =>
      onChange({ [name]: event.target.value }),
  });

  return (
    <search className="my-4 grid grid-cols-2 gap-2 md:flex md:flex-wrap">
      <div className="relative col-span-2 min-w-48 flex-1">
        <Search className="pointer-events-none absolute top-1/2 left-3 size-4 -translate-y-1/2 text-muted" />
        <input
          type="search"
          maxLength={200}
          aria-label={t.search}
          placeholder={t.searches[section]}
          className="input h-9 pl-9"
          {...field('search')}
        />
      </div>
      {(['from', 'to'] as const).map((name) => (
        <label key={name} className="flex min-w-0 gap-x-2 max-md:flex-col md:items-center md:pl-1">
          <span className="text-muted text-xs leading-6">{t[name]}</span>
          <input type="date" className="input h-9 min-w-0 md:w-36" {...field(name)} />
        </label>
      ))}
      {section === 'audit' && (
        <select aria-label={t.outcome} className="input h-9 md:w-36" {...field('outcome')}>
          <option value="">{t.anyOutcome}</option>
          {OUTCOMES.map((outcome) => (
            <option key={outcome} value={outcome}>
              {t.outcomes[outcome]}
            </option>
          ))}
        </select>
      )}
      {children}
    </search>
  );
}
