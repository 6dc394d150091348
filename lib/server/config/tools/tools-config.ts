import 'server-only';
import { z } from 'zod';
import { readConfigFile, TOOLS } from '../file/config-file';
import { KeyReader } from '../file/key-reader';
import { findSecrets } from './find-secrets';
import {
  SECTION_SCHEMAS,
  SOURCE_SCHEMAS,
  type SourceConfig,
  type SourceKind,
} from './source-schemas';
import { sourcePrefix } from './tool-names';
import { findUserFaults } from './user-placeholders';

export interface ToolsConfig {
  sources: SourceConfig[];
  /** Whether a tool asks first, by its full name, where the owner overrules the default. */
  approval: Record<string, boolean>;
  secrets: string[];
  /** Keys that mean something to another program, such as `autoApprove`. */
  ignoredKeys: string[];
}

type Environment = Record<string, string | undefined>;

export function readToolsConfig(environment: Environment): {
  tools: ToolsConfig;
  faults: string[];
} {
  const { directory, origin, json = {}, variables, faults } = readConfigFile(TOOLS, environment);
  const reader = new KeyReader((fault) => faults.push(`${origin}: ${fault}`));
  const { mcpServers, openapi, modules, approval } = readSections(reader, json);

  const read = (kind: SourceKind, section: string, name: string, entry: unknown) => {
    const settings = reader.read<object>(SOURCE_SCHEMAS[kind], entry, [section, name]);
    for (const fault of findUserFaults(settings ?? {}, Boolean(environment.OIDC_ISSUER?.trim()))) {
      reader.report(`${section}.${name}.${fault}`);
    }
    return settings ? [{ ...settings, kind, name, directory } as SourceConfig] : [];
  };
  const sources = [
    ...Object.entries(mcpServers).flatMap(([name, entry]) => {
      const kind = mcpKind(entry, Boolean(environment.VERCEL));
      if (typeof kind === 'string') return read(kind, 'mcpServers', name, entry);
      reader.report(`mcpServers.${name} ${kind.fault}`);
      return [];
    }),
    ...Object.entries(openapi).flatMap(([name, entry]) => read('openapi', 'openapi', name, entry)),
    ...Object.entries(modules).flatMap(([name, entry]) => read('modules', 'modules', name, entry)),
  ];

  const prefixes = sources.map(({ name }) => sourcePrefix(name));
  for (const [index, prefix] of prefixes.entries()) {
    if (prefixes.indexOf(prefix) < index) reader.report(`two sources are named ${prefix}`);
  }
  const secrets = findSecrets(sources, variables);
  return { tools: { sources, approval, secrets, ignoredKeys: reader.ignoredKeys }, faults };
}

function readSections(reader: KeyReader, json: unknown) {
  const isObject = z.looseObject({}).safeParse(json);
  const given = isObject.data ?? {};
  const keys = Object.keys(given).filter((key) => key !== '$schema');
  if (!isObject.success || (keys.length > 0 && !keys.some((key) => key in SECTION_SCHEMAS))) {
    reader.report(
      'expected an object with "mcpServers", "openapi", "modules" or "approval" at the top',
    );
  } else reader.checkKeys(keys, Object.keys(SECTION_SCHEMAS), []);

  // One by one, so that a fault in one section doesn't hide those in the others.
  const { mcpServers, openapi, modules, approval } = SECTION_SCHEMAS;
  return {
    mcpServers: reader.read(mcpServers, given.mcpServers, ['mcpServers']) ?? {},
    openapi: reader.read(openapi, given.openapi, ['openapi']) ?? {},
    modules: reader.read(modules, given.modules, ['modules']) ?? {},
    approval: reader.read(approval, given.approval, ['approval']) ?? {},
  };
}

function mcpKind(entry: unknown, onVercel: boolean): SourceKind | { fault: string } {
  const { url, command } = Object(entry);
  if ((url === undefined) === (command === undefined)) {
    return { fault: 'needs either "url" or "command"' };
  }
  if (url !== undefined) return 'mcp-http';
  if (!onVercel) return 'mcp-stdio';
  return {
    fault:
      'has a "command", but Vercel can’t keep a program running. Serve it over HTTP and give its "url", or self-host',
  };
}
