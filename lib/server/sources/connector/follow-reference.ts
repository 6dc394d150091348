import { skipError } from '@/lib/core/errors/source';
import { locateReference } from '../connector/locate-reference';

const MAX_HOPS = 20;

/** `undefinedAs` stands in for a part of the document that is named and never defined. */
export function followReference<T>(value: T, document: unknown, undefinedAs?: T): T {
  let followed = value;
  for (let hops = 0; hops < MAX_HOPS; hops++) {
    const { $ref, ...siblings } = Object(followed);
    if (typeof $ref !== 'string') return followed;
    const isLocal = $ref.startsWith('#');
    const target = locateReference($ref, document)?.target ?? (isLocal ? undefinedAs : undefined);
    if (target === undefined) break;
    followed = { ...Object(target), ...siblings };
  }
  throw skipError('outside-reference');
}
