import { route } from '@/lib/server/http/route';
import { beginConnecting, disconnect } from '@/lib/server/sources/connect-account';

export const GET = route(beginConnecting);
export const DELETE = route(disconnect);
