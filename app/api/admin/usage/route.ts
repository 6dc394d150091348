import { adminRoute } from '@/lib/server/admin/admin-route';
import { sumUsage } from '@/lib/server/audit/stored-usage';

export const GET = adminRoute(async (query) => Response.json({ rows: await sumUsage(query) }));
