import { listen } from './listen';

const PER_EURO = { EUR: 1, USD: 1.25, CNY: 8.90425, JPY: 187.5, VND: 32412.918 };

/** As the service does, which leaves a weak currency two digits. */
const rounded = (rate) => Number(rate.toFixed(rate > 0.0001 ? 5 : 6));

/** A local Frankfurter v2, with invented rates. Set `intercept` to answer in its place. */
export async function startFrankfurter() {
  const service = { requests: [], intercept: undefined };
  const server = await listen((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const reply = (status, body) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const refuse = (status, message) => reply(status, { status, message });
    service.requests.push(request.url);
    if (service.intercept) return service.intercept({ reply, response });

    const [, base, quote] = pathname.match(/^\/v2\/rate\/(\w+)\/(\w+)$/) ?? [];
    const { date = '2026-03-06', ...unknown } = Object.fromEntries(searchParams);
    if (!base) return refuse(404, 'not found');
    if (Object.keys(unknown).length > 0) return refuse(422, 'unknown parameter');
    if (!PER_EURO[base] || !PER_EURO[quote]) return refuse(422, 'invalid currency');
    if (date < '1999') return refuse(404, 'not found');
    reply(200, { date, base, quote, rate: rounded(PER_EURO[quote] / PER_EURO[base]) });
  });
  return Object.assign(service, server, { env: { FRANKFURTER_URL: `${server.url}/v2` } });
}
