import { useEffect, useState } from 'react';
import { fetchJson } from '@/lib/client/reply/fetch-json';
import type { AppError, Problem } from '@/lib/core/errors/app-error';
import type { ListedSource, ToolsOverview } from '@/lib/core/protocol/tools-overview';

const POLL_MS = 3000;

export function isWhole({ tools, toolCount, skipped, skippedCount }: ListedSource): boolean {
  return tools.length === toolCount && skipped.length === skippedCount;
}

/** Asks again while it is shown, so that a source is seen to go down and to come back. */
export function useSources() {
  const [sources, setSources] = useState<ListedSource[]>();
  const [problem, setProblem] = useState<Problem>();

  useEffect(() => {
    let isShown = true;
    const large = new Map<string, ListedSource>();
    const keyOf = (one: ListedSource) => `${one.name} ${one.toolCount} ${one.skippedCount}`;

    async function load() {
      const overview = await fetchJson<ToolsOverview>('/api/tools');
      const known = () =>
        overview.sources.map((source) => ({
          ...(large.get(keyOf(source)) ?? source),
          isConnected: overview.connected?.includes(source.name),
        }));
      setSources(known());
      const missing = known().filter((source) => !isWhole(source));
      await Promise.all(
        missing.map(async (source) => {
          const url = `/api/tools?${new URLSearchParams({ source: source.name })}`;
          const whole = await fetchJson<ListedSource>(url);
          if (whole.health === 'up') large.set(keyOf(whole), whole);
          setSources(known());
        }),
      );
      return overview.sources.length;
    }

    async function poll() {
      if (!isShown) return;
      try {
        const count = await load();
        setProblem(undefined);
        if (count === 1) return;
      } catch (error) {
        setProblem((error as AppError).problem);
      }
      setTimeout(poll, POLL_MS);
    }
    void poll();
    return () => {
      isShown = false;
    };
  }, []);

  return { sources, problem };
}
