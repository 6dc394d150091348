import { useMessages } from '@/components/locale';
import { Dialog } from '@/components/ui/dialog';
import { ProblemNote } from '@/components/ui/problem-note';
import { crowdingError } from '@/lib/core/errors/crowding';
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

function Overview({ sources, context: { crowded, ...values } }: ToolsOverview) {
  const t = useMessages(toolsPanelMessages);
  const share = t.share(Math.ceil((100 * values.tokens) / values.room));
  return (
    <>
      <div className="grid gap-2">
        <p className="flex justify-between gap-4 tabular-nums">
          <span className="font-medium">
            {t.count(sources.flatMap(({ tools }) => tools).length)}
          </span>
          <span className="text-muted">{share}</span>
        </p>
        <progress className="meter" aria-label={share} value={values.tokens} max={values.room} />
        {crowded && (
          <ProblemNote
            problem={crowdingError('tools-crowd-context', { values }).problem}
            className="mt-2"
          />
        )}
      </div>
      {sources.map((source) => (
        <SourceSection key={`${source.kind} ${source.name}`} source={source} />
      ))}
      {sources.length === 1 && <p className="text-muted text-xs leading-5">{t.addYours}</p>}
    </>
  );
}
