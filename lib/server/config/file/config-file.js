// Plain JavaScript, because next.config.js reads the same files at build time.
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { parse, printParseErrorCode } from 'jsonc-parser';

export const TOOLS = { file: 'tools.config.json', variable: 'TOOLS_CONFIG' };
export const MODELS = { file: 'models.config.json', variable: 'MODELS_CONFIG' };

export const INSTRUCTIONS_FILE = 'instructions.md';

/** @typedef {Record<string, string | undefined>} Environment */

/**
 * A file's JSON, or that of the variable that replaces it, with each `${NAME}` filled in. Faults never quote it, as it may hold secrets.
 * @param {{ file: string, variable: string }} which
 * @param {Environment} environment
 * @returns {{ directory: string, origin: string, json?: unknown, variables: Record<string, string>, faults: string[] }}
 */
export function readConfigFile({ file, variable }, environment) {
  const directory = environment.INFLY_CHAT_DIR?.trim() || process.cwd();
  const inline = environment[variable]?.trim();
  const origin = inline ? variable : file;
  const empty = { directory, origin, variables: {}, faults: [] };
  if (!isAbsolute(directory)) {
    return { ...empty, faults: ['INFLY_CHAT_DIR must be an absolute path'] };
  }
  try {
    const json = parseJson(
      inline || readText(resolve(/* turbopackIgnore: true */ directory, file)),
    );
    return { ...empty, ...fillVariables(json, environment, origin) };
  } catch (error) {
    return { ...empty, faults: [`${origin} ${error.message}`] };
  }
}

function readText(path) {
  if (!existsSync(path)) return '';
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw new Error(error.syscall ? `can't be read (${error.code})` : 'must be saved as UTF-8');
  }
}

function parseJson(text) {
  const errors = [];
  const json = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return json ?? {};
  const lines = text.slice(0, errors[0].offset).split(/\r\n?|\n/);
  const place = `line ${lines.length}, column ${lines.at(-1).length + 1}`;
  throw new Error(`is not valid JSON: ${printParseErrorCode(errors[0].error)} at ${place}`);
}

/** Cursor writes `${env:NAME}`, and Claude Code `${NAME:-default}`. */
const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

function fillVariables(json, environment, origin) {
  const variables = {};
  const missing = new Set();
  const fill = (placeholder, name, fallback) => {
    const value = environment[name]?.trim() || fallback;
    if (value === undefined) missing.add(name);
    else variables[name] = value;
    return value ?? placeholder;
  };
  const filled = JSON.parse(
    JSON.stringify(json, (_, value) => {
      if (value?.disabled === true) return undefined;
      return typeof value === 'string' ? value.replace(VARIABLE, fill) : value;
    }) ?? '{}',
  );
  const faults = [...missing].map((name) => `${name} is not set, and ${origin} needs it`);
  return { json: filled, variables, faults };
}
