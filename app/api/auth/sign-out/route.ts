import { signOut } from '@/lib/server/access/sign-in';
import { route } from '@/lib/server/http/route';

export const POST = route(async (request) => {
  await signOut(request);
  return new Response(null, { status: 204 });
});
