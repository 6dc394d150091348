import { getConfig } from '@/lib/server/config/config';
import { route } from '@/lib/server/http/route';

export const dynamic = 'force-dynamic';

/** Open to all, as the page that asks for the code shows it. */
export const GET = route(async () => {
  const { logo } = getConfig();
  if (!logo) return new Response(null, { status: 404 });
  const headers = {
    'content-type': logo.type,
    'cache-control': 'max-age=300',
    // An SVG that is opened by itself could otherwise run scripts.
    'content-security-policy':
      "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
  };
  return new Response(logo.bytes, { headers });
});
