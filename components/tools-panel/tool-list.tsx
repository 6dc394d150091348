import { Search } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { ProblemNote } from '@/components/ui/problem-note';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { ListedSource, ToolsOffer } from '@/lib/core/protocol/tools-overview';
import { FoundTools } from './found-tools';
import { SourceSection } from './source-section';
import { useFetched } from './use-fetched';
import { useSources } from './use-sources';
import { type Switches, useSwitches } from './use-switches';

/** With more tools than this, sources start folded, so that all of them are in view. */
const MANY_TOOLS = 30;
const UNSEARCHED_TOOLS = 10;

/** Every tool of this deployment, with its switch for the current conversation. */
export function ToolList() {
  const t = useMessages(toolsPanelMessages);
  const { sources, problem } = useSources();
  return (
    <div className="grid grid-cols-1 content-start gap-3">
      {problem && <ProblemNote problem={problem} role="alert" />}
      {sources && <Sources sources={sources} />}
      {!problem && !sources && (
        <p role="status" className="text-muted">
          {t.loading}
        </p>
      )}
    </div>
  );
}

function Sources({ sources }: { sources: ListedSource[] }) {
  const t = useMessages(toolsPanelMessages);
  const switches = useSwitches();
  const [typed, setTyped] = useState('');
  const query = useDeferredValue(typed.trim());
  const count = sources.reduce((sum, { toolCount }) => sum + toolCount, 0);

  return (
    <>
      <p className="text-muted text-xs tabular-nums leading-5">
        {switches.model.supportsTools ? t.count(count) : t.unavailable}
        {sources.length > 1 && <SearchNote key={count} {...switches} />}
      </p>
      {(count > UNSEARCHED_TOOLS || typed) && (
        <label className="relative block">
          <Search className="pointer-events-none absolute inset-y-0 left-3.5 my-auto size-4 text-muted" />
          <input
            type="search"
            aria-label={t.search}
            placeholder={t.searchHint}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            className="input h-10 pl-11"
          />
        </label>
      )}
      {query ? (
        <FoundTools {...{ query, sources, switches }} />
      ) : (
        sources.map((source) => (
          <SourceSection
            key={`${source.kind} ${source.name}`}
            startsOpen={count <= MANY_TOOLS || source.health === 'down'}
            {...{ source, switches }}
          />
        ))
      )}
      {sources.length === 1 && <p className="text-muted text-xs leading-5">{t.addYours}</p>}
    </>
  );
}

/** Only the server can tell, as it depends on the size of each definition. */
function SearchNote({ model, disabled }: Switches) {
  const t = useMessages(toolsPanelMessages);
  const settings = useMemo(
    () => ({ model: model.id, disabledTools: [...disabled] }),
    [model.id, disabled],
  );
  const { value } = useFetched<ToolsOffer>('/api/tools/offer', settings);
  return (
    <span className="block min-h-5">
      {value && model.supportsTools && (value.bySearch ? t.bySearch : t.allSent)}
    </span>
  );
}
