import { unescape as decodeUrl } from 'node:querystring';
import { skipError } from '@/lib/core/errors/source';

const MAX_HOPS = 20;

/** Only within the document: following a `$ref` elsewhere would let it choose a host or a file. */
export function followReference<T>(value: T, document: unknown, hops = 0): T {
  const { $ref, ...siblings } = Object(value);
  if (typeof $ref !== 'string') return value;
  const target = hops < MAX_HOPS ? lookUp($ref, document) : undefined;
  if (target === undefined) throw skipError('outside-reference');
  return { ...followReference(target as T, document, hops + 1), ...siblings };
}

function lookUp(reference: string, document: unknown): unknown {
  const [start, ...steps] = decodeUrl(reference).split('/');
  if (start !== '#') return undefined;
  return steps
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce((at, key) => (Object.hasOwn(Object(at), key) ? Object(at)[key] : undefined), document);
}
