import { useEffect, useState } from 'react';
import type { Problem } from '@/lib/core/errors/app-error';
import { messageError } from '@/lib/core/errors/message';
import type { ToolsOverview } from '@/lib/core/protocol/tools-overview';

const POLL_MS = 3000;

interface Loaded {
  overview?: ToolsOverview;
  problem?: Problem;
}

/** Asks again while it is shown, so that a source is seen to go down and to come back. */
export function useToolsOverview(): Loaded {
  const [loaded, setLoaded] = useState<Loaded>({});
  useEffect(() => {
    const closed = new AbortController();
    async function poll() {
      if (closed.signal.aborted) return;
      const next = await fetchOverview(closed.signal);
      if (closed.signal.aborted) return;
      setLoaded(next);
      if (next.overview?.sources.length !== 1) setTimeout(poll, POLL_MS);
    }
    void poll();
    return () => closed.abort();
  }, []);
  return loaded;
}

async function fetchOverview(signal: AbortSignal): Promise<Loaded> {
  try {
    const response = await fetch('/api/tools', { signal });
    const body = await response.json();
    if (response.ok) return { overview: body };
    const values = { status: response.status };
    return { problem: body.problem ?? messageError('server-refused', { values }).problem };
  } catch {
    return { problem: messageError('connection-lost').problem };
  }
}
