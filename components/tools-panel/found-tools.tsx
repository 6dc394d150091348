import { useMessages } from '@/components/locale';
import { localize } from '@/lib/core/i18n/locale';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { ListedSource, ListedTool } from '@/lib/core/protocol/tools-overview';
import { Paged } from './paged';
import { ToolRow } from './tool-row';
import { ToolSwitch } from './tool-switch';
import type { Switches } from './use-switches';

interface FoundToolsProps {
  query: string;
  sources: ListedSource[];
  switches: Switches;
}

/** Every tool that has all of the words, not the likeliest few, so that they can be switched at once. */
export function FoundTools({ query, sources, switches }: FoundToolsProps) {
  const t = useMessages(toolsPanelMessages);
  const words = query.toLowerCase().split(/\s+/);
  const selections = sources
    .map((source) => ({ source, tools: source.tools.filter((tool) => hasAll(tool, words)) }))
    .filter(({ tools }) => tools.length > 0);
  // "Create an issue" before "Create an issue comment".
  const found = selections
    .flatMap(({ source, tools }) => tools.map((tool) => ({ source, tool })))
    .sort((a, b) => a.tool.name.length - b.tool.name.length);

  return (
    <div className="divide-y overflow-hidden rounded-xl border">
      <div className="flex min-h-11 items-center bg-sunken">
        {found.length > 0 && <ToolSwitch label={t.allFound} {...{ selections, switches }} />}
        <p role="status" className="font-medium tabular-nums first:px-3.5">
          {t.found(found.length)}
        </p>
      </div>
      <Paged
        key={query}
        items={found}
        draw={(row) => <ToolRow key={row.tool.name} {...row} switches={switches} />}
      />
    </div>
  );
}

function hasAll({ name, title, route, tags }: ListedTool, words: string[]): boolean {
  const texts = [name, localize(title, 'en'), localize(title, 'zh'), route, ...tags];
  const text = texts.join(' ').toLowerCase();
  return words.every((word) => text.includes(word));
}
