import { replayError } from '@/lib/core/errors/replay';
import type { Brand } from '@/lib/core/protocol/deployment';

/** Written by scripts/build-player.js. */
const PLAYER_URL = '/offline-player.txt';

/** One HTML file that plays the recording. Text goes in through the DOM, so it stays text. */
export async function writeOfflineFile(
  packed: string,
  title: string,
  brand: Brand,
): Promise<string> {
  const response = await fetch(PLAYER_URL, { signal: AbortSignal.timeout(60_000) }).catch(() => {});
  const template = response?.ok && (await response.text().catch(() => {}));
  if (!template) throw replayError('player-unavailable');

  const page = new DOMParser().parseFromString(template, 'text/html');
  page.title = title;
  page.body.dataset.recording = packed;
  page.body.dataset.name = brand.name;
  for (const [name, colour] of Object.entries(brand.colours ?? {}))
    page.documentElement.style.setProperty(name, colour);
  return `<!doctype html>${page.documentElement.outerHTML}`;
}
