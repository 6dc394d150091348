import type { JsonObject } from '@/lib/core/json/parse-json';
import { isObject } from '@/lib/core/json/parse-json';
import { filledText, flag, listOf, mapOf } from '../file/fields';
import type { KindName } from './source-kinds';
import { kindOfSource, SOURCE_KINDS } from './source-kinds';
import 'server-only';
import { z } from 'zod';
import { readConfigFile, TOOLS } from '../file/config-file';
import { KeyReader } from '../file/key-reader';
import { findSecrets } from './find-secrets';
import type { SourceConfig, SourceKind } from './source-kinds';
import { sourcePrefix } from './tool-names';
import { findUserFaults } from './user-placeholders';

export interface ToolsConfig {
  sources: SourceConfig[];
  /** Whether a tool asks first, by its full name, where the owner overrules the default. */
  approval: Record<string, boolean>;
  /** The full names of the tools that the owner declares to change nothing. */
  readOnly: string[];
  secrets: string[];
  /** Keys that mean something to another program, such as `autoApprove`. */
  ignoredKeys: string[];
}

const KINDS = Object.entries(SOURCE_KINDS) as [KindName, SourceKind][];
const SECTIONS = [...new Set(KINDS.flatMap(([, { section }]) => section ?? []))];
const TOP_KEYS = [...SECTIONS, 'approval', 'readOnly'];

type Environment = Record<string, string | undefined>;

export function readToolsConfig(environment: Environment): {
  tools: ToolsConfig;
  faults: string[];
} {
  const { directory, origin, json = {}, variables, faults } = readConfigFile(TOOLS, environment);
  const reader = new KeyReader((fault) => faults.push(`${origin}: ${fault}`));
  const given = readTop(reader, json);

  function readSource(section: string, name: string, entry: unknown): SourceConfig[] {
    const candidates = KINDS.filter(([, kind]) => kind.section === section);
    const [match, rival] = candidates.filter(
      ([, { key }]) => !key || Object(entry)[key] !== undefined,
    );
    const keys = candidates.map(([, { key }]) => `"${key}"`).join(' or ');
    if (!match || rival) {
      reader.report(`${section}.${name} needs either ${keys}`);
      return [];
    }
    const settings = reader.read<object>(match[1].schema, entry, [section, name]);
    for (const fault of findUserFaults(settings ?? {}, Boolean(environment.OIDC_ISSUER?.trim()))) {
      reader.report(`${section}.${name}.${fault}`);
    }
    return settings ? [{ ...settings, kind: match[0], name, directory } as SourceConfig] : [];
  }

  // One by one, so that a fault in one section doesn't hide those in the others.
  const sections = SECTIONS.map(
    (section) => [section, reader.read(mapOf(z.unknown()), given[section], [section])] as const,
  );
  const approval = reader.read(mapOf(flag), given.approval, ['approval']) ?? {};
  const readOnly = reader.read(listOf(filledText).default([]), given.readOnly, ['readOnly']) ?? [];
  const sources = sections.flatMap(([section, entries = {}]) =>
    Object.entries(entries).flatMap(([name, entry]) => readSource(section, name, entry)),
  );

  const prefixes = sources.map(({ name }) => sourcePrefix(name));
  for (const [index, prefix] of prefixes.entries()) {
    if (prefixes.indexOf(prefix) < index) reader.report(`two sources are named ${prefix}`);
  }
  const settings = sources.flatMap((source) => kindOfSource(source.kind).settings?.(source) ?? []);
  const secrets = findSecrets([...Object.entries(variables), ...settings]);
  return {
    tools: { sources, approval, readOnly, secrets, ignoredKeys: reader.ignoredKeys },
    faults,
  };
}

function readTop(reader: KeyReader, json: unknown): JsonObject {
  const given = isObject(json) ? json : {};
  const keys = Object.keys(given).filter((key) => key !== '$schema');
  if (given !== json || (keys.length > 0 && !keys.some((key) => TOP_KEYS.includes(key)))) {
    reader.report(
      `expected an object with ${SECTIONS.map((key) => `"${key}"`).join(', ')} or "approval" at the top`,
    );
  } else reader.checkKeys(keys, TOP_KEYS, []);
  return given;
}
