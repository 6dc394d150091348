import 'server-only';
import { clampChroma, differenceHueNaive, formatCss, type Oklch, oklch } from 'culori';
import type { Brand } from '@/lib/core/protocol/deployment';
import { DEFAULT_APP_NAME } from './brand-variables';
import { getConfig } from './config';

const ERROR_RED = { h: 23 };

/** Never throws, because the page that lists a bad configuration's faults needs it too. */
export function readBrand(): Brand {
  try {
    const { APP_NAME: name, APP_HEADLINE: headline, ACCENT_COLOR, logo } = getConfig();
    const accent = oklch(ACCENT_COLOR);
    return { name, headline, logo: logo && '/api/logo', colours: accent && accentColours(accent) };
  } catch {
    return { name: DEFAULT_APP_NAME };
  }
}

/** Keeps the hue, and moves the lightness only as far as text in that colour needs. */
function accentColours(accent: Oklch): Record<string, string> {
  const { l, c, h = 0 } = accent;
  const css = (change: Partial<Oklch>) =>
    formatCss(clampChroma({ ...accent, h, ...change }, 'oklch'));
  const isRed = c > 0.06 && Math.abs(differenceHueNaive({ h }, ERROR_RED)) < 30;
  return {
    '--accent-light': css({ l: Math.min(l, 0.49) }),
    '--accent-dark': css({ l: Math.max(l, 0.76), c: Math.min(c, 0.15) }),
    ...(isRed && { '--signal': 'var(--color-soft)' }),
  };
}
