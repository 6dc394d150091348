import { Pencil } from 'lucide-react';
import { Fragment } from 'react';
import { useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import { adminMessages } from '@/lib/core/i18n/messages/admin';
import type { AuditEntry } from '@/lib/core/protocol/admin';
import { Comparison } from './comparison';
import { FoldRow } from './fold-row';
import { When, Who } from './who-and-when';

const TONES = {
  done: 'good',
  failed: 'bad',
  unknown: 'warn',
  'not-run': 'neutral',
  denied: 'neutral',
  'passed-over': 'neutral',
} as const;
const FACTS = ['result', 'model', 'conversation', 'turn'] as const;

export function AuditRow({ entry }: { entry: AuditEntry }) {
  const t = useMessages(adminMessages);
  const { tool, proposed, approved, outcome } = entry;
  const summary = (
    <span className="grid min-w-0 flex-1 grid-cols-[minmax(0,1fr)_auto] items-center gap-x-4 gap-y-1 md:grid-cols-[minmax(0,1fr)_13rem_9.5rem_11rem]">
      <span className="truncate font-mono text-[0.8125rem]">
        <span className="font-medium">{tool}</span>
        <span className="ml-2.5 text-muted text-xs max-md:hidden">
          {(approved ?? proposed)?.slice(0, 120)}
        </span>
      </span>
      <span className="flex justify-end gap-1.5 md:order-last">
        {proposed && approved && proposed !== approved && (
          <Badge tone="accent">
            <Pencil />
            {t.edited}
          </Badge>
        )}
        <Badge tone={TONES[outcome]}>{t.outcomes[outcome]}</Badge>
      </span>
      <span className="truncate text-soft">
        <Who {...entry} />
      </span>
      <When time={entry.time} />
    </span>
  );
  return (
    <FoldRow summary={summary}>
      {outcome === 'unknown' && <p className="text-warn">{t.unknownHint}</p>}
      {!proposed && <p className="text-soft">{t.noProposal}</p>}
      <Comparison proposed={proposed} approved={approved} />
      <dl className="wrap-anywhere grid grid-cols-[auto_minmax(0,1fr)] gap-x-4 gap-y-1 text-xs leading-5">
        <dt className="text-muted">{t.person}</dt>
        <dd className="font-mono">{entry.email ?? entry.visitor}</dd>
        {FACTS.filter((name) => entry[name]).map((name) => (
          <Fragment key={name}>
            <dt className="text-muted">{t[name]}</dt>
            <dd className="whitespace-pre-wrap font-mono">{entry[name]}</dd>
          </Fragment>
        ))}
      </dl>
    </FoldRow>
  );
}
