import { route } from '@/lib/server/http/route';
import { beginConnecting } from '@/lib/server/sources/connect-account';

export const GET = route(beginConnecting);
