import 'server-only';
import { readFileSync } from 'node:fs';
import { extname, resolve } from 'node:path';

const TYPES: Record<string, string> = {
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
};

export interface Logo {
  type: string;
  bytes: Buffer<ArrayBuffer>;
}

export function readLogo(directory: string, path?: string): { logo?: Logo; faults: string[] } {
  if (!path) return { faults: [] };
  const type = TYPES[extname(path).toLowerCase()];
  if (!type || path.includes('://')) {
    return { faults: ['APP_LOGO must be the path of an SVG, PNG, JPEG or WebP file, not a URL'] };
  }
  try {
    const bytes = readFileSync(resolve(/* turbopackIgnore: true */ directory, path));
    return { logo: { type, bytes }, faults: [] };
  } catch {
    return {
      faults: ['APP_LOGO names a file that can’t be read. Put it beside the configuration'],
    };
  }
}
