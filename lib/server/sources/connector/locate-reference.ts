import { unescape as decodeUrl } from 'node:querystring';

/**
 * The keys that lead to a `$ref`'s target, and the target. Only within the document: following one
 * elsewhere would let it choose a host or a file.
 */
export function locateReference(reference: string, document: unknown) {
  const [start, ...steps] = decodeUrl(reference)
    .split('/')
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return start === '#' ? descend(document, steps, []) : undefined;
}

/** Generators leave the slashes in a name unescaped, so a key may span several steps. */
function descend(
  target: unknown,
  steps: string[],
  keys: string[],
): { keys: string[]; target: unknown } | undefined {
  if (steps.length === 0) return { keys, target };
  for (let span = 1; span <= steps.length; span++) {
    const key = steps.slice(0, span).join('/');
    const found =
      Object.hasOwn(Object(target), key) &&
      descend(Object(target)[key], steps.slice(span), [...keys, key]);
    if (found) return found;
  }
}
