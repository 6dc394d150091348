// Plain JavaScript, because a worker thread runs it with no build step.
import { upgrade } from '@scalar/openapi-upgrader';
import { CORE_SCHEMA, load, mergeTag } from 'js-yaml';
import { locateReference } from '../connector/locate-reference.js';

/** Most of a document describes replies, and a call is made without those. */
const UNUSED = ['responses', 'callbacks'];
const TOP_LEVEL = 'openapi swagger info servers host basePath schemes consumes'.split(' ');

/**
 * What calls are made from, in the shape of OpenAPI 3.1 or later. An error's message may be shown.
 * @param {Uint8Array} bytes
 */
export function parseDocument(bytes) {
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

function parseText(bytes) {
  let text;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('It is not UTF-8');
  }
  try {
    // YAML would read JSON too, but far more slowly.
    return JSON.parse(text);
  } catch {
    return parseYaml(text);
  }
}

function parseYaml(text) {
  try {
    return load(text, { schema: CORE_SCHEMA.withTags(mergeTag), json: true });
  } catch ({ mark }) {
    throw new Error(`It is not valid JSON or YAML${mark ? `: see line ${mark.line + 1}` : ''}`);
  }
}

/** The operations, and whatever their references reach. */
function usedParts(document) {
  const used = Object.fromEntries(TOP_LEVEL.map((key) => [key, document[key]]));
  used.paths = mapValues(document.paths, (item) => mapValues(item, withoutUnused));
  const references = new Set();
  const collect = (value) => {
    if (typeof value !== 'object' || value === null) return;
    if (typeof value.$ref === 'string') references.add(value.$ref);
    Object.values(value).forEach(collect);
  };
  collect(used.paths);
  for (const reference of references) {
    const { keys = [], target } = locateReference(reference, document) ?? {};
    if (keys.length === 0 || keys.some((key) => key in Object.prototype)) continue;
    const parent = keys.slice(0, -1).reduce((at, key) => (at[key] ??= {}), used);
    parent[keys.at(-1)] = target;
    collect(target);
  }
  return used;
}

const isRecord = (value) => value?.constructor === Object;

const mapValues = (record, convert) =>
  isRecord(record)
    ? Object.fromEntries(Object.entries(record).map(([key, value]) => [key, convert(value)]))
    : record;

const withoutUnused = (operation) =>
  isRecord(operation)
    ? Object.fromEntries(Object.entries(operation).filter(([key]) => !UNUSED.includes(key)))
    : operation;
