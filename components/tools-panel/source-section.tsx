import { useLocale, useMessages } from '@/components/locale';
import { Badge } from '@/components/ui/badge';
import { ProblemNote } from '@/components/ui/problem-note';
import { toolsPanelMessages } from '@/lib/core/i18n/messages/tools-panel';
import type { ListedSource } from '@/lib/core/protocol/tools-overview';
import { Disclosure } from './disclosure';
import { ToolRow } from './tool-row';

const KINDS = {
  'mcp-http': 'MCP · HTTP',
  'mcp-stdio': 'MCP · stdio',
  openapi: 'OpenAPI',
  modules: 'TypeScript',
};
const TONES = { connecting: 'neutral', up: 'good', down: 'bad' } as const;

export function SourceSection({ source }: { source: ListedSource }) {
  const t = useMessages(toolsPanelMessages);
  const locale = useLocale();
  const { name, kind, health, problem, tools, skipped } = source;
  return (
    <section data-source={name || kind} data-health={health}>
      <div className="mb-2 flex items-center gap-2">
        <h3 className="truncate font-medium">{kind === 'built-in' ? t.builtIn : name}</h3>
        {kind !== 'built-in' && (
          <>
            <span className="mr-auto shrink-0 text-muted text-xs">{KINDS[kind]}</span>
            <Badge tone={TONES[health]}>
              <span className="size-1.5 rounded-full bg-current" />
              {t.health[health]}
            </Badge>
          </>
        )}
      </div>
      <div className="divide-y overflow-hidden rounded-xl border empty:hidden">
        {problem && <ProblemNote problem={problem} className="bg-bad/4 p-3.5" />}
        {tools.map((tool) => (
          <ToolRow key={tool.name} tool={tool} />
        ))}
        {skipped.length > 0 && (
          <Disclosure
            summary={<span className="flex-1 text-muted">{t.skipped(skipped.length)}</span>}
          >
            {skipped.map(({ id, problem: { message, next } }) => (
              <p key={id} className="text-soft">
                <span className="block font-mono text-ink text-xs leading-5">{id}</span>
                {message[locale]} {next[locale]}
              </p>
            ))}
          </Disclosure>
        )}
      </div>
    </section>
  );
}
