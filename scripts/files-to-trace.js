import { existsSync, readFileSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { buildSync } from 'esbuild';
import {
  INSTRUCTIONS_FILE,
  MODELS,
  readConfigFile,
  TOOLS,
} from '../lib/server/config/file/config-file.js';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+(?=\/)/;

/**
 * Globs for the files that a serverless function must carry to load its configuration.
 * @param {Record<string, string | undefined>} environment
 */
export function filesToTrace(environment) {
  const { directory, json } = readConfigFile(TOOLS, environment);
  const pathsIn = (section, key) =>
    Object.values(json?.[section] ?? {})
      .map((source) => source?.[key])
      .filter((path) => typeof path === 'string' && !/^https?:/i.test(path));
  const toGlob = (path) =>
    `./${relative('.', resolve(directory, path))
      .replaceAll('\\', '/')
      .replace(/[*?[\]{}()!]/g, '?')}`;

  const imported = importsOf(pathsIn('modules', 'path'), directory).map((path) => {
    const [folder] = path.match(PACKAGE_FOLDER) ?? [];
    return folder ? `${toGlob(folder)}/**` : toGlob(path);
  });
  const logo = environment.APP_LOGO?.trim() || [];
  const named = [TOOLS.file, MODELS.file, INSTRUCTIONS_FILE, logo, ...pathsIn('openapi', 'spec')]
    .flat()
    .map(toGlob);
  return [...new Set([...named, ...imported])];
}

/** Vercel's builder copies these two files into every function, and any value may be a secret. */
export function refuseSecretsInFiles() {
  for (const file of ['.env', '.env.production'].filter(existsSync)) {
    const names = Object.entries(parseEnv(readFileSync(file, 'utf8')))
      .filter(([, value]) => value)
      .map(([name]) => name);
    if (names.length > 0)
      throw new Error(
        `${file} would be copied into the functions. Move ${names.join(', ')} to .env.local and to the project's variables.`,
      );
  }
}

function importsOf(modules, directory) {
  if (modules.length === 0) return [];
  const { metafile } = buildSync({
    absWorkingDir: directory,
    entryPoints: modules.map((path) => resolve(directory, path)),
    bundle: true,
    write: false,
    metafile: true,
    outdir: 'unwritten',
    platform: 'node',
    format: 'esm',
    loader: { '.node': 'empty' },
    // The server provides these.
    external: ['ai', 'zod', 'infly-chat', 'server-only'],
  });
  return Object.keys(metafile.inputs);
}
