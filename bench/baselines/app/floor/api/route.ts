export async function POST(request: Request) {
  const upstream = await fetch(`${process.env.INF_BASE_URL}/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${process.env.INF_OPENAPI_API_KEY}` },
    body: await request.text(),
    signal: request.signal,
  });
  return new Response(upstream.body, {
    headers: { 'content-type': 'text/event-stream', 'cache-control': 'no-cache, no-transform' },
  });
}
