import { adminRoute } from '@/lib/server/admin/admin-route';
import { serveRows } from '@/lib/server/admin/serve-rows';
import { searchFeedback } from '@/lib/server/feedback/stored-feedback';

export const GET = adminRoute((query) =>
  serveRows(query, searchFeedback, {
    name: 'draft-cases.yaml',
    type: 'application/yaml',
    write: (rows) => rows.map(({ draft }) => `${draft}\n`).join(''),
  }),
);
