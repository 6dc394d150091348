import { Download } from 'lucide-react';
import { startTransition, useActionState } from 'react';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { fetchOwn } from '@/lib/client/account/account';
import { download } from '@/lib/client/browser/download';
import { refusalOf } from '@/lib/client/reply/read-events';
import { messageError } from '@/lib/core/errors/message';

/** Fetched whole before it is saved, as a link would fail with no word, or leave half a file. */
async function save(url: string) {
  const response = await fetchOwn(`${url}&download=true`);
  if (!response.ok) return (await refusalOf(response)).problem;
  const [, name = 'export'] = response.headers.get('content-disposition')?.split('"') ?? [];
  const file = await response.blob();
  download(name, file.type, file);
}

export function ExportButton({
  url,
  label,
  className,
}: Record<'url' | 'label' | 'className', string>) {
  const [problem, submit, pending] = useActionState(
    () => save(url).catch(() => messageError('connection-lost').problem),
    undefined,
  );
  return (
    <>
      <Button disabled={pending} onClick={() => startTransition(submit)} className={className}>
        <Download />
        {label}
      </Button>
      {problem && <ProblemNote role="alert" problem={problem} className="col-span-full w-full" />}
    </>
  );
}
