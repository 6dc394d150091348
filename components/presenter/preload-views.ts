import { viewLoaders } from '@/components/tool-views/registry';
import { startWorker } from '@/lib/client/table/start-worker';

const WORKER_LOADED_MS = 10_000;

/** A recording has to play after the network has gone, so all that it may draw is fetched now. */
export function preloadViews() {
  const others = [
    () => import('@/components/tool-card/tabular-result'),
    () => import('@/components/approval/approval-form'),
    () => import('@/lib/client/attachments/resend-data'),
  ];
  for (const load of [...viewLoaders, ...others]) load().catch(() => {});
  const worker = startWorker();
  setTimeout(() => worker.terminate(), WORKER_LOADED_MS);
}
