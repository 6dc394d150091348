import { useEffect, useMemo, useState } from 'react';
import { useMessages } from '@/components/locale';
import { ScrollBox } from '@/components/tool-card/scroll-box';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { readRequest } from '@/lib/client/inspector/read-request';
import { toCurl, toPython } from '@/lib/client/inspector/request-snippets';
import { inspectorMessages } from '@/lib/core/i18n/messages/inspector';
import { INFLY_BASE_URL, INFLY_MODEL } from '@/lib/core/protocol/infly';
import { Fold } from './fold';

const FORMATS = ['JSON', 'curl', 'Python'] as const;

interface RequestProps {
  url: string;
  keyVariable?: string;
  protocol?: string;
  requestKey: string;
  conversationId: string;
  demo?: boolean;
}

export function RequestView({ title, ...request }: RequestProps & { title: string }) {
  const summary = (
    <>
      <span className="shrink-0 font-medium">{title}</span>
      {!request.demo && (
        <span className="ml-1 truncate font-mono text-muted">POST {request.url}</span>
      )}
    </>
  );
  return (
    <Fold title={summary}>
      <RequestText {...request} />
    </Fold>
  );
}

function RequestText({
  url,
  keyVariable,
  protocol = 'openai-compatible',
  requestKey,
  conversationId,
  demo,
}: RequestProps) {
  const t = useMessages(inspectorMessages);
  const [format, setFormat] = useState<(typeof FORMATS)[number]>('JSON');
  const [body, setBody] = useState<Record<string, unknown> | null>();

  useEffect(() => {
    readRequest(conversationId, requestKey).then(
      (found) => setBody(found ?? null),
      () => setBody(null),
    );
  }, [conversationId, requestKey]);

  const text = useMemo(() => {
    if (!body || format === 'JSON') return JSON.stringify(body, null, 2);
    const write = format === 'curl' ? toCurl : toPython;
    return demo
      ? write(`${INFLY_BASE_URL}/chat/completions`, { ...body, model: INFLY_MODEL })
      : write(url, body, keyVariable);
  }, [body, format, demo, url, keyVariable]);

  if (body === undefined) return null;
  if (body === null) return <p className="p-3 text-muted text-xs">{t.notRecorded}</p>;
  return (
    <>
      <div className="flex items-center gap-0.5 border-b p-1">
        {FORMATS.filter((name) => name === 'JSON' || protocol === 'openai-compatible').map(
          (name) => (
            <Button
              key={name}
              variant="ghost"
              aria-pressed={name === format}
              onClick={() => setFormat(name)}
              className="h-7! px-2.5! text-xs"
            >
              {name}
            </Button>
          ),
        )}
        <CopyButton label={t.copyAs(format)} getText={() => text} className="ml-auto" />
      </div>
      {demo && <p className="border-b px-3 py-2 text-muted text-xs leading-5">{t.demoRequest}</p>}
      <ScrollBox growing={false} className="p-3 -outline-offset-2">
        <pre className="wrap-anywhere whitespace-pre-wrap font-mono text-xs leading-5">{text}</pre>
      </ScrollBox>
    </>
  );
}
