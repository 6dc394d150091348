import { Download } from 'lucide-react';
import { useState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { CopyButton } from '@/components/ui/copy-button';
import { Dialog } from '@/components/ui/dialog';
import { download } from '@/lib/client/browser/download';
import { rehearsalMessages } from '@/lib/core/i18n/messages/rehearsal';
import { testableCalls, writeCase } from '@/lib/core/rehearsal/write-case';
import type { CallPart, Reply } from '@/lib/core/reply/reply';
import { ArgumentTicks } from './argument-ticks';

interface SaveTestDialogProps {
  prompt: string;
  earlier: string[];
  reply: Reply;
  onClose(): void;
}

export default function SaveTestDialog({ prompt, earlier, reply, onClose }: SaveTestDialogProps) {
  const t = useMessages(rehearsalMessages);
  const [choices, setChoices] = useState<Record<number, string[]>>({});
  const calls = testableCalls(reply).map((call, index) => ({
    call,
    ticked: choices[index] ?? likelyToMatter(call),
  }));
  const yaml = writeCase({
    prompt,
    earlier,
    calls: calls.map(({ call, ticked }) => ({
      tool: call.name,
      args: Object.fromEntries(
        Object.entries(call.input ?? {}).filter(([key]) => ticked.includes(key)),
      ),
    })),
  });

  const footer = (
    <>
      <CopyButton getText={() => yaml} />
      <Button variant="primary" onClick={() => download('case.yaml', 'application/yaml', yaml)}>
        <Download />
        {t.download}
      </Button>
    </>
  );
  return (
    <Dialog title={t.title} onClose={onClose} footer={footer}>
      <div className="grid grid-cols-1 gap-3 text-sm">
        <p className="text-soft">{calls.length > 0 ? t.choose : t.noCalls}</p>
        {calls.map(({ call, ticked }, index) => (
          <ArgumentTicks
            key={call.id}
            call={call}
            ticked={ticked}
            onChange={(keys) => setChoices({ ...choices, [index]: keys })}
          />
        ))}
        <p className="mt-2 text-soft">{t.howTo}</p>
        <pre className="wrap-anywhere whitespace-pre-wrap rounded-xl border bg-sunken p-3 font-mono text-xs leading-5">
          {yaml.trimStart()}
        </pre>
      </div>
    </Dialog>
  );
}

/** Lists and optional extras seldom come out the same twice. */
function likelyToMatter({ input, spec }: CallPart): string[] {
  const required = spec?.schema.required;
  return Object.entries(input ?? {})
    .filter(([key, value]) => typeof value !== 'object' && (!required || required.includes(key)))
    .map(([key]) => key);
}
