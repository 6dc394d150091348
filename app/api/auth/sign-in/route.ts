import { beginSignIn } from '@/lib/server/access/sign-in';
import { route } from '@/lib/server/http/route';

export const GET = route(beginSignIn);
