import 'server-only';
import { isUtf8 } from 'node:buffer';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { INSTRUCTIONS_FILE } from './file/config-file.js';

const MAX_CHARACTERS = 16_000;

/** The company's rules and terms, which every request begins with. */
export function readInstructions(directory: string): { instructions?: string; faults: string[] } {
  const path = resolve(/* turbopackIgnore: true */ directory, INSTRUCTIONS_FILE);
  if (!existsSync(path)) return { faults: [] };
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) return { faults: [`${INSTRUCTIONS_FILE} must be saved as UTF-8`] };
  const instructions = String(bytes).replaceAll('\r\n', '\n').trim();
  if (instructions.length <= MAX_CHARACTERS) return { instructions, faults: [] };
  return {
    faults: [
      `${INSTRUCTIONS_FILE} must be 16,000 characters at most, as it goes with every request`,
    ],
  };
}
