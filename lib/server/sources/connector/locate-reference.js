// Plain JavaScript, because the worker that reads OpenAPI documents runs it with no build step.
import { unescape as decodeUrl } from 'node:querystring';

/**
 * The keys that lead to a `$ref`'s target, and the target. Only within the document: following one
 * elsewhere would let it choose a host or a file.
 * @param {string} reference
 * @param {unknown} document
 * @returns {{ keys: string[], target: unknown } | undefined}
 */
export function locateReference(reference, document) {
  const [start, ...steps] = decodeUrl(reference)
    .split('/')
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'));
  return start === '#' ? descend(document, steps, []) : undefined;
}

/** Generators leave the slashes in a name unescaped, so a key may span several steps. */
function descend(target, steps, keys) {
  if (steps.length === 0) return { keys, target };
  for (let span = 1; span <= steps.length; span++) {
    const key = steps.slice(0, span).join('/');
    const found =
      Object.hasOwn(Object(target), key) && descend(target[key], steps.slice(span), [...keys, key]);
    if (found) return found;
  }
}
