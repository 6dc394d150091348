import { useMessages } from '@/components/locale';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { toolsMessages } from '@/lib/core/i18n/messages/tools';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { ToolsOverview } from '@/lib/core/protocol/tools-overview';
import { SourceSection } from './source-section';
import { useToolsOverview } from './use-tools-overview';

export default function ToolsPanel({ onClose }: { onClose(): void }) {
  const t = useMessages(toolsPanelMessages);
  const { tools: title } = useMessages(toolsMessages);
  const { overview, problem } = useToolsOverview();
  return (
    <Dialog title={title} onClose={onClose}>
      <div className="grid min-h-72 grid-cols-1 content-start gap-6 text-sm">
        {problem && <ProblemNote problem={problem} role="alert" />}
        {overview && <Overview {...overview} />}
        {!problem && !overview && (
          <p role="status" className="text-muted">
            {t.loading}
          </p>
        )}
      </div>
    </Dialog>
  );
}

function Overview({ sources }: ToolsOverview) {
  const t = useMessages(toolsPanelMessages);
  return (
    <>
      <p className="font-medium tabular-nums">
        {t.count(sources.flatMap(({ tools }) => tools).length)}
      </p>
      {sources.map((source) => (
        <SourceSection key={`${source.kind} ${source.name}`} source={source} />
      ))}
      {sources.length === 1 && <p className="text-muted text-xs leading-5">{t.addYours}</p>}
    </>
  );
}
