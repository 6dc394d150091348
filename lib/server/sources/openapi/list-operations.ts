import 'server-only';
import { skipError } from '@/lib/core/errors/source';
import { describeFaults } from '@/lib/core/schema/validate';
import type { Candidate, Operation } from '../connector/connector';
import { followReference } from '../connector/follow-reference';
import { buildRequest } from './build-request';
import { METHODS, type OpenApiDocument, type OperationObject, type PathItem } from './document';
import { type Api, withDefaults } from './find-api';
import { planRequest, type Route } from './plan-request';
import { send } from './send';

const MAX_TITLE_LENGTH = 60;

export function listOperations(document: OpenApiDocument, api: Api, usesServers: boolean) {
  const candidates = Object.entries(document.paths ?? {})
    .filter(([path]) => !path.startsWith('x-'))
    .flatMap(([path, given]): Candidate[] => {
      let item: PathItem;
      try {
        item = Object(followReference(given, document));
      } catch (error) {
        return [{ id: path, build: () => rethrow(error) }];
      }
      return METHODS.flatMap((key) => {
        const operation = item[key];
        if (!operation) return [];
        const method = key.toUpperCase();
        const alias = `${method} ${path}`;
        const build = () => {
          const own = (operation.servers ?? item.servers)?.[0];
          if (usesServers && own && withDefaults(own) !== withDefaults(document.servers?.[0])) {
            throw skipError('own-server');
          }
          const parameters = [...(item.parameters ?? []), ...(operation.parameters ?? [])];
          return toOperation({ method, path }, { ...operation, parameters }, document, api);
        };
        return { id: String(operation.operationId ?? `${key} ${path}`), alias, build };
      });
    });

  // An operationId should be unique, and in real documents sometimes isn't.
  const seen = new Set<string>();
  return candidates.map((candidate) => {
    const id = seen.has(candidate.id) ? `${candidate.id} ${candidate.alias}` : candidate.id;
    seen.add(id);
    return { ...candidate, id };
  });
}

function rethrow(error: unknown): never {
  throw error;
}

function toOperation(
  route: Route,
  operation: OperationObject,
  document: OpenApiDocument,
  api: Api,
): Omit<Operation, 'id'> {
  const plan = planRequest(route, operation, document, api);
  const [summary, details] = [operation.summary, operation.description].map((text) =>
    String(text ?? '').trim(),
  );
  const words = new Set([summary, details, `${route.method} ${route.path}`].filter(Boolean));
  return {
    title:
      summary && summary.length <= MAX_TITLE_LENGTH ? summary.replace(/[.。]$/, '') : undefined,
    description: [...words].join('\n'),
    schema: plan.schema,
    readOnly: route.method === 'GET' || route.method === 'HEAD',
    prepare(input) {
      const issues = describeFaults(plan.schema, input);
      const built = issues ? { issues } : buildRequest(plan, api, Object(input));
      if ('issues' in built) return built;
      return { send: ({ signal }) => send(built.url, { ...built.init, signal }) };
    },
  };
}
