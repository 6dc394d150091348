import { upgrade } from '@scalar/openapi-upgrader';
import { CORE_SCHEMA, defineScalarTag, intCoreTag, load, mergeTag } from 'js-yaml';
import { sourceError } from '@/lib/core/errors/source';
import type { JsonObject } from '@/lib/core/json/parse-json';
import { isObject } from '@/lib/core/json/parse-json';
import { isExactNumber, quoteInexact } from '@/lib/core/json/quote-inexact';
import { locateReference } from '../connector/locate-reference';

/** Most of a document describes replies, and a call is made without those. */
const UNUSED = ['responses', 'callbacks'];
const TOP_LEVEL = 'openapi swagger info servers host basePath schemes consumes'.split(' ');

/** As text, which the server takes in faster than a copy of the objects. */
export function parseDocumentJob(bytes: Uint8Array): string {
  try {
    return JSON.stringify(parseDocument(bytes));
  } catch (error) {
    throw sourceError('spec-unreadable', { detail: (error as Error).message });
  }
}

/** What calls are made from, in the shape of OpenAPI 3.1 or later. An error's message may be shown. */
function parseDocument(bytes: Uint8Array) {
  const document = Object(parseText(bytes));
  const version = String(document.openapi ?? document.swagger);
  if (!/^(2(\.0)?|3(\.[012](\..+)?)?)$/.test(version)) {
    throw new Error('It has no "openapi" or "swagger" field with a supported version');
  }
  // YAML reads an unquoted 2.0 or 3.0 as a number.
  const field = version.startsWith('2') ? 'swagger' : 'openapi';
  document[field] = version.length === 1 ? `${version}.0` : version;
  try {
    // The copy parts what YAML's anchors share, which the upgrade would otherwise convert twice.
    return upgrade(JSON.parse(JSON.stringify(usedParts(document))), '3.1');
  } catch {
    throw new Error(`It does not follow OpenAPI ${version}`);
  }
}

function parseText(bytes: Uint8Array): unknown {
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8');
  }
  try {
    // YAML would read JSON too, but far more slowly.
    return JSON.parse(quoteInexact(text, true));
  } catch {
    return parseYaml(text);
  }
}

const exactIntegers = defineScalarTag<number | string>(intCoreTag.tagName, {
  ...intCoreTag,
  resolve: (source, ...rest) =>
    /^-?\d+$/.test(source) && !isExactNumber(source) ? source : intCoreTag.resolve(source, ...rest),
});

function parseYaml(text: string) {
  try {
    return load(text, { schema: CORE_SCHEMA.withTags(mergeTag, exactIntegers), json: true });
  } catch (error) {
    const { mark } = Object(error);
    throw new Error(`It is not valid JSON or YAML${mark ? `: see line ${mark.line + 1}` : ''}`);
  }
}

/** The operations, and whatever their references reach. */
function usedParts(document: JsonObject) {
  const used: JsonObject = Object.fromEntries(TOP_LEVEL.map((key) => [key, document[key]]));
  used.paths = mapValues(document.paths, (item) => mapValues(item, withoutUnused));
  const references = new Set<string>();
  const collect = (value: unknown) => {
    if (typeof value !== 'object' || value === null) return;
    if ('$ref' in value && typeof value.$ref === 'string') references.add(value.$ref);
    Object.values(value).forEach(collect);
  };
  collect(used.paths);
  for (const reference of references) {
    const { keys = [], target } = locateReference(reference, document) ?? {};
    if (keys.length === 0 || keys.some((key) => key in Object.prototype)) continue;
    let parent = used;
    for (const key of keys.slice(0, -1)) {
      parent[key] ??= {};
      parent = parent[key] as JsonObject;
    }
    parent[keys.at(-1) ?? ''] = target;
    collect(target);
  }
  return used;
}

const mapValues = (record: unknown, convert: (value: unknown) => unknown) =>
  isObject(record)
    ? Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]))
    : record;

const withoutUnused = (operation: unknown) =>
  isObject(operation)
    ? Object.fromEntries(Object.entries(operation).filter(([key]) => !UNUSED.includes(key)))
    : operation;
