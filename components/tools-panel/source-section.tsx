import { useLocale, useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import { ProblemNote } from '@/components/ui/problem-note';
import { localize } from '@/lib/core/i18n/locale';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { ListedSource, ListedTool } from '@/lib/core/protocol/tools-overview';
import { Disclosure } from './disclosure';
import { DisconnectButton } from './disconnect-button';
import { Paged } from './paged';
import { countOn, type Selection } from './switch-tools';
import { ToolRow } from './tool-row';
import { ToolSwitch } from './tool-switch';
import { isWhole } from './use-sources';
import type { Switches } from './use-switches';

const TONES = { connecting: 'neutral', up: 'good', down: 'bad' } as const;

/** No more tools than this are read at a glance: they need no groups. */
const FEW_TOOLS = 12;

interface SourceProps {
  source: ListedSource;
  switches: Switches;
}

export function SourceSection({ startsOpen, ...props }: SourceProps & { startsOpen: boolean }) {
  const t = useMessages(toolsPanelMessages);
  const { source, switches } = props;
  const { name, kind, health, problem, toolCount } = source;
  const locale = useLocale();
  const title = kind === 'built-in' ? t.builtIn : name;

  const summary = (
    <>
      <span className="wrap-anywhere flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2">
        <span className="font-semibold">{title}</span>
        {source.label && (
          <span className="text-muted text-xs">{localize(source.label, locale)}</span>
        )}
      </span>
      {kind !== 'built-in' && (
        <Badge tone={TONES[health]}>
          <span className="size-1.5 rounded-full bg-current" />
          {t.health[health]}
        </Badge>
      )}
      {toolCount > 0 && <Count {...props} />}
    </>
  );
  return (
    <Disclosure
      data-source={name || kind}
      data-health={health}
      className="overflow-hidden rounded-xl border"
      control={<ToolSwitch label={title} selections={[{ source }]} switches={switches} />}
      {...{ summary, startsOpen }}
    >
      {problem && <ProblemNote problem={problem} className="bg-bad/4 p-3.5" />}
      {source.isConnected && <DisconnectButton source={name} />}
      {isWhole(source) ? <Tools {...props} /> : <p className="p-3.5 text-muted">{t.loading}</p>}
      {source.skipped.length > 0 && <Skipped skipped={source.skipped} />}
    </Disclosure>
  );
}

function Tools({ source, switches }: SourceProps) {
  const t = useMessages(toolsPanelMessages);
  const drawTool = (tool: ListedTool) => (
    <ToolRow key={tool.name} {...{ source, tool, switches }} />
  );
  const groups = source.toolCount > FEW_TOOLS ? groupByTag(source.tools) : [];
  if (groups.length < 2) return <Paged items={source.tools} draw={drawTool} />;

  const drawGroup = ([tag, tools]: (typeof groups)[number]) => (
    <Disclosure
      key={tag}
      data-tag={tag}
      control={
        <ToolSwitch
          label={tag || t.untagged}
          selections={[{ source, tools }]}
          switches={switches}
        />
      }
      summary={
        <>
          <span className="wrap-anywhere min-w-0 flex-1 font-medium">{tag || t.untagged}</span>
          <Count {...{ source, tools, switches }} />
        </>
      }
    >
      <div className="divide-y pl-4">
        <Paged items={tools} draw={drawTool} />
      </div>
    </Disclosure>
  );
  return <Paged items={groups} draw={drawGroup} />;
}

/** A tool is under each of its tags. Those with none come last, under an empty one. */
function groupByTag(tools: ListedTool[]) {
  const groups = new Map<string, ListedTool[]>();
  for (const tool of tools) {
    for (const tag of new Set(tool.tags.length > 0 ? tool.tags : [''])) {
      if (!groups.get(tag)?.push(tool)) groups.set(tag, [tool]);
    }
  }
  return [...groups].sort(([a], [b]) => Number(!a) - Number(!b) || a.localeCompare(b));
}

function Count({ switches, ...selection }: Selection & { switches: Switches }) {
  const t = useMessages(toolsPanelMessages);
  const all = selection.tools?.length ?? selection.source.toolCount;
  return (
    <span className="shrink-0 text-muted text-xs tabular-nums">
      {t.onOfAll(countOn(switches.disabled, selection), all)}
    </span>
  );
}

function Skipped({ skipped }: Pick<ListedSource, 'skipped'>) {
  const t = useMessages(toolsPanelMessages);
  const locale = useLocale();
  return (
    <Disclosure summary={<span className="flex-1 text-muted">{t.skipped(skipped.length)}</span>}>
      <Paged
        items={skipped}
        draw={({ id, problem: { message, next } }) => (
          <p key={id} className="wrap-anywhere bg-sunken px-3.5 py-2.5 text-soft leading-6">
            <span className="block font-mono text-ink text-xs leading-5">{id}</span>
            {message[locale]} {next[locale]}
          </p>
        )}
      />
    </Disclosure>
  );
}
