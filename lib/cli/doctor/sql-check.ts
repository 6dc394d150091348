import { runQuery } from '@/lib/server/data/sql/run-query';
import type { Check } from './check';

const subject = 'SQL engine';

/** The engine is the one native part, so a copied folder or an unusual platform may lack it. */
export const sqlCheck: Check = {
  subject,
  async *run() {
    const result = await runQuery({
      owner: 'doctor',
      sql: 'SELECT version()',
      tables: [],
      timeZone: 'UTC',
      signal: new AbortController().signal,
    }).catch(() => undefined);
    if (result && 'rows' in result) {
      yield { status: 'ok', subject, detail: `DuckDB ${result.rows[0]} answered.` };
    } else {
      const fix = 'Run npm install on this machine, without --omit=optional.';
      yield {
        status: 'fail',
        subject,
        detail: 'It did not start, so no table can be queried.',
        fix,
      };
    }
  },
};
