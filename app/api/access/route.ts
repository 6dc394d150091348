import { z } from 'zod';
import { enterCode } from '@/lib/server/access/gate';
import { readJson } from '@/lib/server/http/read-body';
import { route } from '@/lib/server/http/route';

const body = z.object({ code: z.string() });

export const POST = route(async (request) => {
  const { code } = await readJson(request, body, 4096);
  await enterCode(code, request);
  return new Response(null, { status: 204 });
});
