import { unescape as decodeUrl } from 'node:querystring';
import { childSchema } from '@/lib/core/schema/form/variants';
import { propertySchema } from '@/lib/core/schema/read-schema';
import type { RequestPlan } from './plan-request';
import { holdsNothing } from './serialize';
import 'server-only';
import type { Candidate, Operation } from '../connector/connector';
import { followReference } from '../connector/follow-reference';
import { personalHeaders } from '../connector/personal-headers';
import { SchemaReader } from '../connector/schema-reader';
import { buildRequest } from './build-request';
import {
  METHODS,
  type OpenApiDocument,
  type OperationObject,
  type PathItem,
  type Server,
} from './document';
import type { Api } from './find-api';
import { withoutReadOnly } from './plan-body';
import { planRequest, type Route } from './plan-request';
import { saysItChanges } from './says-it-changes';
import { send } from './send';
import { writeBody } from './write-body';

const MAX_TITLE_LENGTH = 60;
const READING_METHODS = ['GET', 'HEAD', 'QUERY'];

export function listOperations(document: OpenApiDocument, apiAt: (own?: Server) => Api) {
  const candidates = Object.entries(document.paths ?? {})
    .filter(([path]) => !path.startsWith('x-'))
    .flatMap(([path, given]): Candidate[] => {
      let item: PathItem;
      try {
        item = Object(followReference(given, document));
      } catch (error) {
        return [{ id: path, build: () => rethrow(error) }];
      }
      return operationsIn(item).map(([key, operation]) => {
        const method = key.toUpperCase();
        return {
          id: String(operation.operationId ?? `${key} ${path}`),
          route: `${method} ${path}`,
          tags: [operation.tags ?? []].flat().map(String),
          build() {
            const api = apiAt((operation.servers ?? item.servers)?.[0]);
            const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])];
            return toOperation({ method, path }, { ...operation, parameters }, document, api);
          },
        };
      });
    });

  // An operationId should be unique, and in real documents sometimes isn't.
  const seen = new Set<string>();
  return candidates.map((candidate) => {
    const id = seen.has(candidate.id) ? `${candidate.id} ${candidate.route}` : candidate.id;
    seen.add(id);
    return { ...candidate, id };
  });
}

function operationsIn(item: PathItem) {
  return [
    ...METHODS.map((key) => [key, item[key]] as const),
    ...Object.entries(item.additionalOperations ?? {}),
  ].filter((entry): entry is [string, OperationObject] => Boolean(entry[1]));
}

function rethrow(error: unknown): never {
  throw error;
}

function toOperation(
  route: Route,
  operation: OperationObject,
  document: OpenApiDocument,
  api: Api,
): Operation {
  const reader = new SchemaReader(document, withoutReadOnly);
  const plan = planRequest(route, operation, reader, api);
  const [name = '', summary = '', details] = [
    operation.operationId,
    operation.summary,
    operation.description,
  ].map((text) => String(text ?? '').trim());
  const words = new Set([summary, details, `${route.method} ${route.path}`].filter(Boolean));
  return {
    title: toTitle(summary),
    description: [...words].join('\n'),
    schema: plan.schema,
    definitions: (limit) => reader.definitions(limit),
    readOnly:
      READING_METHODS.includes(route.method) && !saysItChanges({ name, summary, path: route.path }),
    prepare(given) {
      const input = withoutEmptyFilters(plan, given);
      const built = buildRequest(plan, api, input);
      if ('issues' in built) return built;
      const { url, headers, content } = built;
      return {
        input,
        async send(context) {
          const personal = personalHeaders(api.configured, context.user);
          for (const header of Object.entries(personal)) headers.set(...header);
          const { argument } = plan.body ?? {};
          const schema = argument ? childSchema(plan.schema, argument) : plan.schema;
          const body =
            plan.body && content !== undefined
              ? await writeBody(plan.body, schema, reader.definitions(), content, headers, context)
              : undefined;
          return send(withNextQuery(url, api.url, context.nextQuery), {
            method: route.method,
            headers,
            body,
            signal: context.signal,
          });
        },
      };
    },
  };
}

function toTitle(summary: string): string {
  const [sentence = ''] = summary.split(/\.$|(?<!\.\w)\.\s+(?=[A-Z])|[。\n]/);
  if (sentence.length <= MAX_TITLE_LENGTH) return sentence;
  return `${sentence
    .slice(0, MAX_TITLE_LENGTH)
    .replace(/[\s,;]+\w*$/, '')
    .toWellFormed()}…`;
}

/** In a search, null or an empty list means no filter, while `name=` would filter for empty text. Nor is that a number. */
function withoutEmptyFilters(
  { parameters, method, schema }: RequestPlan,
  input: Record<string, unknown>,
) {
  const isEmptyFilter = (key: string) => {
    const { in: place, required } = parameters.get(key) ?? {};
    const hasNoForm =
      READING_METHODS.includes(method) ||
      /integer|number|boolean/.test(String(propertySchema(schema, key).type));
    return place === 'query' && !required && hasNoForm && holdsNothing(input[key]);
  };
  return Object.fromEntries(Object.entries(input).filter(([key]) => !isEmptyFilter(key)));
}

/** A next link adds to the call's own query, but never changes what the owner has set. */
function withNextQuery(url: URL, owners: URL, query?: string): URL {
  if (query === undefined) return url;
  const nameOf = (pair: string) => decodeUrl(pair.split('=')[0] ?? '');
  const linked = query
    .slice(1)
    .split('&')
    .filter((pair) => pair && !owners.searchParams.has(nameOf(pair)));
  const own = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair && !linked.some((one) => nameOf(one) === nameOf(pair)));
  return Object.assign(new URL(url), { search: [...own, ...linked].join('&') });
}
