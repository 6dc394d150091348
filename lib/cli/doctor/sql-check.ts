import { ConversationData } from '@/lib/server/data/held/conversation-data';
import type { Check } from './check';

const subject = 'SQL engine';

/** The engine is the one native part, so a copied folder or an unusual platform may lack it. */
export const sqlCheck: Check = {
  subject,
  async *run() {
    const data = new ConversationData('doctor', 1000);
    const result = await data
      .query('SELECT version()', 'UTC', false, new AbortController().signal)
      .catch(() => undefined);
    if (result) {
      yield { status: 'ok', subject, detail: `DuckDB ${result.tables[0]?.sample[0]} answered.` };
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
