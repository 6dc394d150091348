/** Unlike `Response.redirect`, it takes a bare path, and cookies can be added to it. */
export function redirectTo(location: string | URL): Response {
  const headers = { location: String(location), 'cache-control': 'no-store' };
  return new Response(null, { status: 302, headers });
}
