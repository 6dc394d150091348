import { useMessages } from '@/components/locale';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import type { AuditEntry, FeedbackEntry, UsageRow } from '@/lib/core/protocol/admin';
import { AuditRow } from './audit-row';
import { ExportButton } from './export-button';
import { FeedbackRow } from './feedback-row';
import { FilterBar } from './filter-bar';
import { Pages } from './pages';
import { UsageTable } from './usage-table';
import { SECTIONS, useView } from './use-view';

export function AdminSections() {
  const t = useMessages(adminMessages);
  const { view, query, change } = useView();
  const { section } = view;
  const url = `/api/admin/${section}?${query}`;
  const source = { url, empty: query ? t.nothingFound : t.nothingYet[section] };

  return (
    <>
      <nav className="inline-flex rounded-xl bg-fill p-1 max-sm:flex">
        {SECTIONS.map((name) => (
          <button
            key={name}
            type="button"
            aria-current={name === section}
            onClick={() => change({ section: name })}
            className="h-8 pointer-coarse:h-11 flex-1 whitespace-nowrap rounded-lg px-4 font-medium text-soft transition-colors hover:text-ink aria-[current=true]:bg-surface aria-[current=true]:text-ink aria-[current=true]:shadow-card"
          >
            {t.sections[name]}
          </button>
        ))}
      </nav>
      <p className="mt-4 text-soft leading-6">{t.hints[section]}</p>
      <FilterBar section={section} filters={view} onChange={change}>
        {section !== 'usage' && (
          <ExportButton
            url={url}
            label={t.exports[section]}
            className={section === 'audit' ? 'h-9!' : 'col-span-2 h-9!'}
          />
        )}
      </FilterBar>
      <section
        key={url}
        aria-label={t.sections[section]}
        className="divide-y overflow-hidden rounded-2xl border bg-surface shadow-card"
      >
        {section === 'audit' && (
          <Pages<AuditEntry>
            {...source}
            draw={(rows) => rows.map((row) => <AuditRow key={row.id} entry={row} />)}
          />
        )}
        {section === 'usage' && (
          <Pages<UsageRow> {...source} draw={(rows) => <UsageTable rows={rows} />} />
        )}
        {section === 'feedback' && (
          <Pages<FeedbackEntry>
            {...source}
            draw={(rows) => rows.map((row) => <FeedbackRow key={row.id} entry={row} />)}
          />
        )}
      </section>
    </>
  );
}
