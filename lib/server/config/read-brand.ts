import 'server-only';
import type { Brand } from '@/lib/core/protocol/deployment';
import { DEFAULT_APP_NAME } from './brand-variables';
import { getConfig } from './config';

/** Never throws, because the page that lists a bad configuration's faults needs it too. */
export function readBrand(): Brand {
  try {
    const { APP_NAME: name, ACCENT_COLOR: colour } = getConfig();
    return { name, accent: colour && readable(colour) };
  } catch {
    return { name: DEFAULT_APP_NAME };
  }
}

/** Keeps the hue, and moves the lightness only as far as text in that colour needs. */
function readable(colour: string): string {
  const onLight = `oklch(from ${colour} min(l, 0.49) c h)`;
  const onDark = `oklch(from ${colour} max(l, 0.76) min(c, 0.15) h)`;
  return `light-dark(${onLight}, ${onDark})`;
}
