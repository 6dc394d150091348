import 'server-only';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { AppError } from '@/lib/core/errors/app-error';
import { skipError } from '@/lib/core/errors/source';
import type { Candidate, Catalog } from './connector';
import { operationTool } from './operation-tool';

/** How long other visitors may be kept waiting at a time. */
const SLICE_MS = 10;

interface Choice {
  include?: string[];
  exclude?: string[];
}

/** One bad definition costs only its own tool. */
export async function buildCatalog(candidates: Candidate[], choice: Choice): Promise<Catalog> {
  const { chosen, unmatched } = choose(candidates, choice);
  const { problem } = skipError('not-in-source');
  const catalog: Catalog = { entries: [], skipped: unmatched.map((id) => ({ id, problem })) };

  let sliceEnd = 0;
  for (const { build, ...listing } of new Map(chosen.map((one) => [one.id, one])).values()) {
    if (performance.now() > sliceEnd) {
      await nextTurn();
      sliceEnd = performance.now() + SLICE_MS;
    }
    try {
      const built = build();
      const tool = 'check' in built ? built : operationTool(listing.id, built);
      catalog.entries.push({ ...listing, tool });
    } catch (error) {
      const reason = error instanceof AppError ? error : skipError('malformed-definition');
      catalog.skipped.push({ id: listing.id, problem: reason.problem });
    }
  }
  return catalog;
}

function choose(candidates: Candidate[], { include, exclude = [] }: Choice) {
  const unmatched: string[] = [];
  const matchAny = (patterns: string[]) =>
    new Set(
      patterns.flatMap((pattern) => {
        const matches = matching(pattern, candidates);
        if (matches.length === 0) unmatched.push(pattern);
        return matches;
      }),
    );
  const [included, excluded] = [include && matchAny(include), matchAny(exclude)];
  const chosen = candidates.filter((one) => (included?.has(one) ?? true) && !excluded.has(one));
  return { chosen, unmatched };
}

/** By name or route, and by tag if no tool is called that or the pattern begins with `tag:`. */
function matching(pattern: string, candidates: Candidate[]): Candidate[] {
  const [isName, isTag] = [wildcard(pattern), wildcard(pattern.replace(/^tag:\s*/, ''))];
  const named = candidates.filter(({ id, route }) => isName(id) || (route && isName(route)));
  return named.length > 0 ? named : candidates.filter(({ tags }) => tags?.some(isTag));
}

export function wildcard(pattern: string): (text: string) => boolean {
  const source = pattern.replace(/[\\^$.+?()[\]{}|]/g, '\\$&').replace(/\*+/g, '.*');
  const expression = new RegExp(`^${source}$`, 's');
  return (text) => expression.test(text);
}
