import { route } from '@/lib/server/http/route';
import { finishConnecting } from '@/lib/server/sources/connect-account';

export const GET = route(finishConnecting);
