import { unescape as decodeUrl } from 'node:querystring';
import { asText } from '@/lib/core/json/parse-json';
import type { Parameter } from './document';
import type { Api } from './find-api';
import type { RequestPlan } from './plan-request';
import { formPairs, headerValue, joinPairs, pathValue } from './serialize';

type Input = Record<string, unknown>;
type Given = Parameter & { argument: string; value: unknown };

/** Valid arguments as a request. They stay data: none can change its host, route or headers. */
export function buildRequest(
  plan: RequestPlan,
  api: Api,
  input: Input,
): { url: URL; headers: Headers; content: unknown } | { issues: string } {
  const given = [...plan.parameters]
    .filter(([argument]) => Object.hasOwn(input, argument))
    .filter(([argument, { in: place }]) => place === 'query' || input[argument] !== null)
    .map(([argument, parameter]): Given => {
      const value =
        parameter.content && parameter.in !== 'querystring'
          ? asText(input[argument])
          : input[argument];
      return { ...parameter, argument, value };
    });
  const within = (place: Parameter['in']) => given.filter((one) => one.in === place);
  const pairsIn = (place: Parameter['in']) =>
    within(place).flatMap((one) => formPairs(one.name, one.value, one));

  // Some documents put a fixed query or a fragment in a path, to tell operations apart.
  const [template = '', fixedQuery] = plan.path.replace(/#.*/, '').split('?');
  const path = fillPath(template, within('path'));
  if (path === undefined) {
    return { issues: 'A value in the path must not be empty, or hold "." or ".." as a segment.' };
  }
  const url = new URL(api.url);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path.replace(/^\//, '')}`;
  // An exploded object could otherwise repeat a name that the owner has set.
  const query = [...pairsIn('query'), ...pairsIn('querystring')].filter(
    ([name]) => !api.url.searchParams.has(decodeUrl(name)),
  );
  url.search = [url.search, fixedQuery, joinPairs(query)].filter(Boolean).join('&');

  const headers = new Headers(api.headers);
  if (!headers.has('accept')) headers.set('accept', 'application/json, */*;q=0.8');
  for (const header of within('header')) {
    const value = headerValue(header.value, header);
    if (/[^\x20-\x7e]/.test(value)) {
      return { issues: `arguments/${header.argument}: must be plain ASCII on one line.` };
    }
    headers.set(header.name, value);
  }
  if (within('cookie').length > 0) headers.set('cookie', joinPairs(pairsIn('cookie'), '; '));

  return { url, headers, content: bodyValue(plan, input) };
}

function fillPath(template: string, given: Given[]): string | undefined {
  const segments = template.split('/').map((segment) => {
    if (!segment.includes('{')) return segment;
    const filled = segment.replace(/\{([^}]+)\}/g, (_, name) => {
      const parameter = given.find((one) => one.name === name);
      return parameter ? pathValue(name, parameter.value, parameter) : '';
    });
    return leavesItsPlace(filled) ? undefined : filled;
  });
  return segments.includes(undefined) ? undefined : segments.join('/');
}

/** Encoding is not enough: URLs resolve `..` even so, and proxies decode before they route. */
function leavesItsPlace(segment: string): boolean {
  const parts = decodeUrl(decodeUrl(segment)).split(/[/\\]/);
  return (
    parts.every((part) => !part.trim()) || parts.some((part) => /^\.\.?\s*([;?#]|$)/.test(part))
  );
}

function bodyValue({ body, parameters }: RequestPlan, input: Input): unknown {
  if (body?.argument) return input[body.argument];
  const fields = Object.entries(input).filter(([key]) => !parameters.has(key));
  return fields.length === 0 && body?.schema.required?.length
    ? undefined
    : Object.fromEntries(fields);
}
