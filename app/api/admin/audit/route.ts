import { adminRoute } from '@/lib/server/admin/admin-route';
import { serveRows } from '@/lib/server/admin/serve-rows';
import { searchTrail } from '@/lib/server/audit/stored-trail';
import { trailCsv } from '@/lib/server/audit/trail-csv';

export const GET = adminRoute((query) =>
  serveRows(query, searchTrail, { name: 'audit-trail.csv', type: 'text/csv', write: trailCsv }),
);
