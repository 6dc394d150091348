'use client';

import { useActionState } from 'react';
import { useMessages } from '@/components/locale';
import { Button } from '@/components/ui/button';
import { ProblemNote } from '@/components/ui/problem-note';
import { refusalOf } from '@/lib/client/reply/read-events';
import type { Problem } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
import { gateMessages } from '@/lib/core/i18n/messages/gate';
import { GateFrame } from './gate-frame';

async function submitCode(_: Problem | undefined, form: FormData) {
  try {
    const response = await fetch('/api/access', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ code: form.get('code') }),
      signal: AbortSignal.timeout(30_000),
    });
    if (!response.ok) return (await refusalOf(response)).problem;
    location.reload();
  } catch {
    return messageError('connection-lost').problem;
  }
}

export function CodeForm() {
  const t = useMessages(gateMessages);
  const [problem, submit, pending] = useActionState(submitCode, undefined);
  return (
    <GateFrame title={t.askTitle}>
      <p className="mt-1 text-muted text-sm leading-6">{t.askHint}</p>
      <form action={submit} className="mt-5 grid gap-3">
        <input
          name="code"
          type="password"
          required
          // biome-ignore lint/a11y/noAutofocus: the page holds nothing else.
          autoFocus
          autoComplete="current-password"
          aria-label={t.code}
          placeholder={t.code}
          className="input h-10"
        />
        <Button type="submit" variant="primary" disabled={pending} className="h-10">
          {t.enter}
        </Button>
        {problem && <ProblemNote role="alert" problem={problem} />}
      </form>
    </GateFrame>
  );
}
