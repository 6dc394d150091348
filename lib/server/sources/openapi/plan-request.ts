import { skipError } from '@/lib/core/errors/source';
import type { FieldSchema } from '@/lib/core/protocol/tool-spec';
import { followReference } from '../connector/follow-reference';
import type { SchemaReader } from '../connector/schema-reader';
import type { OperationObject, Parameter } from './document';
import type { Api } from './find-api';
import { type BodyPlan, planBody } from './plan-body';

export interface Route {
  method: string;
  path: string;
}

export interface RequestPlan extends Route {
  /** The tool's arguments: the parameters, then the body's fields or one `body`. */
  schema: FieldSchema;
  /** By the name of their argument. */
  parameters: Map<string, Parameter>;
  body?: BodyPlan & { argument?: string };
}

/** OpenAPI says to ignore parameters with these names. */
const IGNORED_HEADER = /^(accept|content-type|authorization|content-length)$/i;

/** These decide where a request goes, what it does or how it is framed. */
const STEERING_HEADER =
  /^(host|cookie|connection|keep-alive|expect|te|trailer|upgrade|transfer-encoding|forwarded|proxy-.*|x-(forwarded-.*|host|original-.*|rewrite-url|.*method.*))$/i;

export function planRequest(
  route: Route,
  operation: OperationObject,
  reader: SchemaReader,
  api: Api,
): RequestPlan {
  if (route.method === 'TRACE' || route.method === 'CONNECT')
    throw skipError('unsupported-request', { values: { what: route.method } });
  const parameters = new Map<string, Parameter>();
  const properties = new Map<string, FieldSchema>();
  const required: string[] = [];

  for (const parameter of chooseParameters(route, operation, reader.document, api)) {
    const { name, description, content } = parameter;
    const key = parameters.has(name) ? `${parameter.in}_${name}` : name;
    const given = parameter.schema ?? Object.values(content ?? {})[0]?.schema ?? { type: 'string' };
    parameters.set(key, parameter);
    properties.set(key, reader.read({ ...given, ...(description && { description }) }));
    if (parameter.required || parameter.in === 'path') required.push(key);
  }

  const body: RequestPlan['body'] = planBody(route, operation, reader);
  const dependentRequired: Record<string, string[]> = {};
  if (body && hasOnlyFields(body.schema, parameters)) {
    const { properties: fields = {}, required: needed = [] } = body.schema;
    if (body.required) required.push(...needed);
    // An optional body is either left out or whole.
    const isOptional = !body.required && needed.length > 0;
    for (const [name, field] of Object.entries(fields)) {
      const description = `Required, unless no body is sent. ${field.description ?? ''}`.trim();
      properties.set(name, isOptional && needed.includes(name) ? { ...field, description } : field);
      if (isOptional) dependentRequired[name] = needed;
    }
  } else if (body) {
    body.argument = parameters.has('body') ? 'request_body' : 'body';
    properties.set(body.argument, body.schema);
    if (body.required) required.push(body.argument);
  }

  const schema = {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    ...(Object.keys(dependentRequired).length > 0 && { dependentRequired }),
    additionalProperties: false,
  };
  return { ...route, schema, parameters, body };
}

/** The parameters that are the model's to fill: not those that the owner has set. */
function chooseParameters(
  { path }: Route,
  { parameters = [] }: OperationObject,
  document: unknown,
  { url, headers }: Api,
): Parameter[] {
  const inPath = [...path.matchAll(/\{([^}]+)\}/g)].map(([, name = '']) => name);
  const declared = [
    ...inPath.map((name): Parameter => ({ name, in: 'path' })),
    ...parameters.map((parameter) => followReference(parameter, document)),
  ];
  // A later declaration replaces an earlier one, as an operation's does its path's.
  const latest = new Map(declared.map((one) => [`${one.in} ${one.name}`, one]));

  return [...latest.values()].filter(({ name, in: place, required }) => {
    if (place === 'path') return inPath.includes(name);
    if (place === 'query') return !url.searchParams.has(name);
    if (place === 'querystring') return true;
    if (place === 'cookie') return !headers.has('cookie');
    if (place !== 'header') throw skipError('malformed-definition');
    if (headers.has(name) || IGNORED_HEADER.test(name)) return false;
    if (!STEERING_HEADER.test(name)) return true;
    if (required) throw skipError('unsupported-request', { values: { what: `"${name}"` } });
    return false;
  });
}

/** Such a body's fields become arguments of their own, which makes a simpler call and card. */
function hasOnlyFields(schema: FieldSchema, parameters: Map<string, Parameter>): boolean {
  const { type = 'object', properties = {}, required = [], additionalProperties, ...rest } = schema;
  const names = Object.keys(properties);
  return (
    type === 'object' &&
    names.length > 0 &&
    !additionalProperties &&
    !names.some((name) => parameters.has(name)) &&
    required.every((name) => names.includes(name)) &&
    Object.keys(rest).every((key) => key === 'title' || key === 'description')
  );
}
