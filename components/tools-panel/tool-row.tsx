import { Hand } from 'lucide-react';
import { useLocale, useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import { localize } from '@/lib/core/i18n/locale';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { ListedSource, ListedTool } from '@/lib/core/protocol/tools-overview';
import { Disclosure } from './disclosure';
import { ToolFields } from './tool-fields';
import { ToolSwitch } from './tool-switch';
import type { Switches } from './use-switches';

interface ToolRowProps {
  source: ListedSource;
  tool: ListedTool;
  switches: Switches;
}

export function ToolRow({ source, tool, switches }: ToolRowProps) {
  const t = useMessages(toolsPanelMessages);
  const { name, asksFirst } = tool;
  const title = localize(tool.title, useLocale());
  const selections = [{ source, tools: [tool] }];

  const summary = (
    <>
      <span className="wrap-anywhere flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2">
        {title}
        {title !== name && <span className="font-mono text-muted text-xs">{name}</span>}
      </span>
      {asksFirst && (
        <Badge tone="warn" className="relative">
          <Hand />
          <span className="max-sm:sr-only">{t.asksFirst}</span>
        </Badge>
      )}
    </>
  );
  return (
    <Disclosure
      data-listed-tool={name}
      control={<ToolSwitch label={title} {...{ selections, switches }} />}
      summary={summary}
    >
      <div className="wrap-anywhere grid gap-3 bg-sunken p-3.5 leading-6">
        <ToolFields name={name} />
      </div>
    </Disclosure>
  );
}
