import { audit } from './audit';
import { history } from './history';

/**
 * SQL by name, applied in this order. They are modules, so that every build carries them. Once one
 * is released it is never changed: add another. Tables are named `infly_…`, and each is described
 * for Drizzle beside the code that uses it.
 */
export const MIGRATIONS: Record<string, string> = { audit, history };
