import { useEffect, useState } from 'react';
import { fetchJson } from '@/lib/client/reply/fetch-json';
import type { AppError, Problem } from '@/lib/core/errors/app-error';

/** The last answer stays until the next has come. `body` must keep its identity between renders. */
export function useFetched<T>(url: string, body?: unknown) {
  const [fetched, setFetched] = useState<{ value?: T; problem?: Problem }>({});
  useEffect(() => {
    let isCurrent = true;
    fetchJson<T>(url, body).then(
      (value) => isCurrent && setFetched({ value }),
      ({ problem }: AppError) => isCurrent && setFetched({ problem }),
    );
    return () => {
      isCurrent = false;
    };
  }, [url, body]);
  return fetched;
}
